#include "matrix/batch.hpp"

#include <fmt/core.h>

#include <map>

namespace mbfl {
namespace {

constexpr std::size_t most_variants = 500;
constexpr std::size_t most_variables = 60;
constexpr std::size_t longest_host = 600;
constexpr std::size_t longest_shared_host = 160;

/// The smallest operand, or else statement without names of its own, that holds all of the edits; null if none does.
const Node* host_of(const Mutant& mutant) {
  const Node& statement = *mutant.statement;
  if (mutant.edits.front().begin < statement.begin || mutant.edits.back().end > statement.end) return nullptr;
  const Node* host = &node_around(statement, mutant.edits);
  // An edit of a whole statement that has no semicolon must not pass for an edit of its expression.
  if (host->text.size() == statement.text.size()) host = &statement;
  // A mutant that only adds text may be adding it after the node that ends there.
  const bool only_adds = mutant.edits.front().begin == mutant.edits.back().end;
  if (only_adds && host != &statement) host = host->parent;
  while (host != &statement && !host->is_operand()) host = host->parent;
  const bool declares =
      host->is(Kind::declaration, Kind::class_declaration, Kind::default_export, Kind::field, Kind::parameters);
  const bool is_guarded = mutant.edits.front().text.starts_with(';');
  return declares || is_guarded || host->text.size() > longest_host ? nullptr : host;
}

/// Compiling once for a whole expression is cheaper than once for each of its parts.
const Node& widest_around(const Node& host) {
  const Node* widest = &host;
  for (const Node* around = &host; around->statement_index < 0 && around->text.size() <= longest_shared_host;
       around = around->parent) {
    if (around->is_operand()) widest = around;
  }
  return *widest;
}

/// Mutants that differ in value often agree on the comparison or the field that the value leads to.
const Node* wider_site(const Node& site) {
  const Node& parent = *site.parent;
  if (parent.is(Kind::arguments))
    return parent.parent->text.starts_with("Math.") && parent.parent->is_operand() ? parent.parent : nullptr;
  const bool narrows =
      parent.is(Kind::binary, Kind::unary, Kind::parenthesized, Kind::member, Kind::subscript) && !parent.is_logical();
  return narrows && parent.is_operand() && parent.text.size() < 120 ? &parent : nullptr;
}

std::string choice_among(std::span<const Mutant* const> mutants, std::size_t first, const Node& host, bool inserts) {
  if (mutants.size() == 1) {
    const Edits& edits = mutants.front()->edits;
    return fmt::format(fmt::runtime(host.is_expression() ? "({})" : "{{{}\n}}"),
                       inserts ? edits.front().text : edited_text(host, edits));
  }
  const std::size_t half = mutants.size() / 2;
  return fmt::format(fmt::runtime(host.is_expression() ? "({} < {} ? {} : {})" : "{{if ({} < {}) {} else {}}}"),
                     variant_global, first + half, choice_among(mutants.first(half), first, host, inserts),
                     choice_among(mutants.subspan(half), first + half, host, inserts));
}

/// The edit that makes `host` choose among `mutants` at run time.
Edit choosing(std::span<const Mutant* const> mutants, const Node& host) {
  const Node& statement = *mutants.front()->statement;
  if (mutants.front()->is_insertion()) return {host.begin, host.begin, ";" + choice_among(mutants, 0, host, true)};
  // `void 0,` keeps a parenthesis at the start of a line from continuing the line before.
  const bool starts_statement =
      host.is_expression() && host.begin == statement.begin && statement.is(Kind::expression_statement);
  return Edit::replacing(host, (starts_statement ? "void 0, " : "") + choice_among(mutants, 0, host, false));
}

class Planner {
 public:
  explicit Planner(const Purity& purity) : purity_(purity) {}

  void place(const Mutant& mutant) {
    const Node* host = host_of(mutant);
    if (mutant.is_insertion()) {
      batches_[open_batch(insertions_, *mutant.statement, Edits())].mutants.push_back(&mutant);
    } else if (host == nullptr) {
      batches_.push_back(Batch::of_one(mutant));
    } else if (!host->is_expression() || !place_in_schema(mutant, *host)) {
      batches_[open_batch(choices_, widest_around(*host), Edits())].mutants.push_back(&mutant);
    }
  }

  std::vector<Batch> finish() {
    for (const auto& [batch, host] : hosts_) {
      auto& [mutants, change] = batches_[batch];
      if (!std::holds_alternative<Edits>(change)) continue;
      change = mutants.size() == 1 ? mutants.front()->edits : Edits{choosing(mutants, *host)};
    }
    return std::move(batches_);
  }

 private:
  using Open = std::map<const Node*, std::size_t>;

  std::size_t open_batch(Open& open, const Node& host, std::variant<Edits, Schema> change) {
    const auto found = open.find(&host);
    if (found != open.end() && has_room(batches_[found->second])) return found->second;
    hosts_.emplace_back(batches_.size(), &host);
    batches_.push_back({{}, std::move(change)});
    return open[&host] = batches_.size() - 1;
  }

  static bool has_room(const Batch& batch) {
    const auto* schema = std::get_if<Schema>(&batch.change);
    return batch.mutants.size() < most_variants && (schema == nullptr || schema->variables.size() < most_variables);
  }

  const Node& site_around(const Node& host) {
    const auto [known, is_new] = sites_.emplace(&host, &host);
    if (const Node* wider = is_new ? wider_site(host) : nullptr;
        wider != nullptr && purity_.variables_if_pure(wider->text, *wider)) {
      known->second = &site_around(*wider);
    }
    return *known->second;
  }

  bool place_in_schema(const Mutant& mutant, const Node& host) {
    const Node& site = site_around(host);
    std::string variant = edited_text(site, mutant.edits);
    const auto variables = purity_.variables_if_pure(variant, site);
    if (!variables) return false;
    Batch& batch = batches_[open_batch(schemata_, site, Schema{&site, {}, {}})];
    auto& schema = std::get<Schema>(batch.change);
    batch.mutants.push_back(&mutant);
    schema.variants.push_back(std::move(variant));
    for (const Binding* variable : *variables) {
      if (std::ranges::count(schema.variables, variable) == 0) schema.variables.push_back(variable);
    }
    return true;
  }

  const Purity& purity_;
  std::vector<Batch> batches_;
  std::vector<std::pair<std::size_t, const Node*>> hosts_;
  std::map<const Node*, const Node*> sites_;
  Open schemata_;
  Open choices_;
  Open insertions_;
};

}  // namespace

std::vector<Batch> make_batches(std::span<const Mutant* const> mutants, const Purity& purity) {
  Planner planner(purity);
  for (const Mutant* mutant : mutants) planner.place(*mutant);
  return planner.finish();
}

std::vector<Batch> make_batches(const std::vector<Mutant>& mutants, const Purity& purity) {
  std::vector<const Mutant*> pointers;
  pointers.reserve(mutants.size());
  for (const Mutant& mutant : mutants) pointers.push_back(&mutant);
  return make_batches(pointers, purity);
}

}  // namespace mbfl
