#include "testbench/generated/matrix/batch.hpp"

#include <map>
#include <unordered_map>

#include "instrument/effects.hpp"
#include "instrument/hosting.hpp"

namespace mbfl {
namespace {

/// A batch is compiled as one piece of code, and each run of it pays for its size.
constexpr std::size_t max_variants = 500;
constexpr std::size_t max_variants_in_a_schema = 1500;
constexpr std::size_t max_variables = 60;
constexpr std::size_t longest_shared_host = 160;
/// Each variant repeats the text of its site.
constexpr std::size_t max_wider_site_size = 120;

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
  return narrows && parent.is_operand() && parent.text.size() < max_wider_site_size ? &parent : nullptr;
}

/// The edit that makes `host` choose among `mutants` at run time.
Edit choosing(std::span<const Mutant* const> mutants, const Node& host) {
  std::vector<std::string> texts;
  for (const Mutant* mutant : mutants) texts.push_back(variant_text(*mutant, host));
  const std::string choice = choice_among(texts, 0, variant_global, host.is_expression());
  if (mutants.front()->is_insertion()) return {host.begin, host.begin, ";" + choice};
  return Edit::replacing(host, std::string(guard_before(host)) + choice);
}

class Planner {
 public:
  explicit Planner(const Session* session) : session_(session) {}

  void place(const Mutant& mutant) {
    const Node* host = host_of(mutant);
    if (session_ != nullptr && mutant.is_deletion() && !mutant.statement->is_directive()) {
      add_variant(mutant, *mutant.statement, "", {});
    } else if (mutant.is_insertion()) {
      batches_[open_batch(insertions_, *mutant.statement, Edits())].mutants.push_back(&mutant);
    } else if (host == nullptr) {
      batches_.push_back(Batch::of_one(mutant));
    } else if (session_ == nullptr || !host->is_expression() || !place_in_schema(mutant, *host)) {
      batches_[open_batch(choices_, widest_around(*host), Edits())].mutants.push_back(&mutant);
    }
  }

  std::vector<Batch> finish() {
    for (const auto& [batch, host] : hosts_) {
      auto& [mutants, change] = batches_[batch];
      if (auto* schema = std::get_if<Schema>(&change)) {
        number_variants(*schema, mutants);
      } else {
        change = mutants.size() == 1 ? mutants.front()->edits : Edits{choosing(mutants, *host)};
      }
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
    if (schema == nullptr) return batch.mutants.size() < max_variants;
    return batch.mutants.size() < max_variants_in_a_schema &&
           std::ranges::all_of(*schema, [](const Site& site) { return site.variables.size() < max_variables; });
  }

  void number_variants(Schema& schema, std::vector<const Mutant*>& mutants) const {
    std::ranges::stable_sort(mutants, {}, [&](const Mutant* mutant) { return site_numbers_.at(mutant); });
    for (int first = 0; Site & site : schema) {
      site.first = first;
      first = site.end();
    }
  }

  const Node& site_around(const Node& host) {
    const auto [known, is_new] = sites_.emplace(&host, &host);
    if (const Node* wider = is_new ? wider_site(host) : nullptr;
        wider != nullptr && !may_have_effects(wider->text) && session_->admit(wider->text, *wider)) {
      known->second = &site_around(*wider);
    }
    return *known->second;
  }

  bool place_in_schema(const Mutant& mutant, const Node& host) {
    const Node& node = site_around(host);
    std::string variant = edited_text(node, mutant.edits);
    const auto variables = session_->admit(variant, node);
    if (variables) add_variant(mutant, node, std::move(variant), *variables);
    return variables.has_value();
  }

  void add_variant(const Mutant& mutant, const Node& node, std::string variant, const Variables& variables) {
    Batch& batch = batches_[open_batch(schemata_, session_->schema_scope(*mutant.statement), Schema())];
    auto& schema = std::get<Schema>(batch.change);
    const auto number = static_cast<std::size_t>(std::ranges::find(schema, &node, &Site::node) - schema.begin());
    Site& site = number < schema.size() ? schema[number] : schema.emplace_back(Site{&node, {}, {}});
    batch.mutants.push_back(&mutant);
    site_numbers_[&mutant] = number;
    site.variants.push_back(std::move(variant));
    for (const Binding* variable : variables) {
      if (std::ranges::count(site.variables, variable) == 0) site.variables.push_back(variable);
    }
  }

  const Session* session_;
  std::vector<Batch> batches_;
  std::vector<std::pair<std::size_t, const Node*>> hosts_;
  std::map<const Node*, const Node*> sites_;
  std::unordered_map<const Mutant*, std::size_t> site_numbers_;
  Open schemata_;
  Open choices_;
  Open insertions_;
};

}  // namespace

std::vector<Batch> make_batches(std::span<const Mutant* const> mutants, const Session* session) {
  Planner planner(session);
  for (const Mutant* mutant : mutants) planner.place(*mutant);
  return planner.finish();
}

std::vector<Batch> make_batches(const std::vector<Mutant>& mutants, const Session* session) {
  std::vector<const Mutant*> pointers;
  pointers.reserve(mutants.size());
  for (const Mutant& mutant : mutants) pointers.push_back(&mutant);
  return make_batches(pointers, session);
}

}  // namespace mbfl
