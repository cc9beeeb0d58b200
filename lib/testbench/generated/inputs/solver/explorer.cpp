#include "testbench/generated/inputs/solver/explorer.hpp"

#include <fmt/format.h>

#include "base/fields.hpp"
#include "base/json.hpp"
#include "testbench/generated/execute/engines.hpp"
#include "testbench/generated/inputs/solver/tracing.hpp"

namespace mbfl {
namespace {

/// How many attempts a side that no run has taken gets before the others have their turn.
constexpr int head_start = 8;
/// Tracing makes a source many times larger, and slow to compile.
constexpr std::size_t longest_source = std::size_t{256} << 10;
/// A side taken this often or more in one run is nothing new.
constexpr std::uint32_t max_counted = 4;

}  // namespace

std::string Explorer::Path::condition() const {
  std::vector<std::string> texts;
  for (const Value& decision : list_at(trace, "decisions")) texts.push_back(text_at(decision, "text"));
  if (flag_at(trace, "truncated")) texts.emplace_back("…");
  return texts.empty() ? "true" : fmt::format("{}", fmt::join(texts, " && "));
}

std::string Explorer::problem(const Codebase& code) {
  if (std::string missing = Z3::problem(); !missing.empty()) return missing;
  if (!code.is_script()) return code.main_file().name() + " is a module, and the solver takes only plain scripts";
  // Tracing makes it several times as long, and that too must be within the limit on files.
  if (code.main_file().text().size() > longest_source)
    return code.main_file().name() + " is larger than the solver's limit of 256 KiB";
  try {
    make_engine(code);
    return {};
  } catch (const NeedsNode& reason) {
    return std::string(reason.what()) + ", and the solver runs on no other";
  }
}

Explorer::Explorer(const Codebase& code, const Deadline& deadline)
    : code_(code),
      script_(Program::from_source(tracing_script(code), code.main_file().name(), "tracer")),
      engine_(make_engine(codebase_of(script_), {.printing = Printing::json})),
      deadline_(deadline),
      solver_(deadline) {}

std::optional<Value> Explorer::call(std::vector<Value> arguments) {
  if (!session_) session_ = engine_->open(deadline_);
  const Run run = session_->run(Value::array(std::move(arguments)), full_step_limit, nullptr);
  work_ += run.steps;
  try {
    return run.ending == Ending::returned ? std::optional(parse_json(run.output, "trace")) : std::nullopt;
  } catch (const Error&) {
    return std::nullopt;  // It nests too deeply.
  }
}

Explorer::Side& Explorer::side_of(const Value& decision, bool is_negated) {
  return sides_[{count_at(decision, "site"), flag_at(decision, "taken") != is_negated}];
}

std::optional<Value> Explorer::visit(const Value& input, std::size_t first) {
  auto trace = call({Value::string("trace"), input});
  if (!trace || !path_hashes_.insert(number_at(*trace, "path")).second) return trace;
  const Path& path = paths_.emplace_back(Path{input, *trace});
  bool is_novel = false;
  for (const Value& site : list_at(path.trace, "sites")) {
    for (const bool taken : {true, false}) {
      Side& side = sides_[{count_at(site, "site"), taken}];
      side.is_symbolic |= flag_at(site, "symbolic");
      const std::uint32_t count = std::min(count_at(site, taken ? "taken" : "notTaken"), max_counted);
      if (count > 0 && side.counts.empty()) idle_steps_ = 0;
      is_novel |= count > 0 && side.counts.insert(count).second;
    }
  }
  const auto decisions = list_at(path.trace, "decisions");
  for (std::size_t i = is_novel ? 0 : first; i < decisions.size(); ++i) {
    auto& flips = side_of(decisions[i], true).flips;
    flips.insert(is_novel ? flips.begin() : flips.end(), {&path, i});
  }
  return trace;
}

void Explorer::flip(Side& target, const Flip& flip) {
  const auto queries = call({Value::string("pose"), flip.path->trace, value_of(flip.decision)});
  // Each query frees more variables than the one before.
  for (const Value& query : queries ? std::span(queries->items) : std::span<const Value>()) {
    const auto [known, is_new] = answers_.emplace(text_at(query, "text"), "");
    if (is_new) known->second = solver_.answer(known->first);
    const std::string& answer = known->second;
    if (answer.starts_with("unsat")) continue;
    if (!answer.starts_with("sat")) {
      unknowns_ += is_new ? 1 : 0;
      return void(++target.unknowns);
    }
    const auto input =
        call({Value::string("rebuild"), flip.path->input, *query.find("variables"), Value::string(answer)});
    const auto trace = input ? visit(*input, flip.decision + 1) : std::nullopt;
    const auto decisions = trace ? list_at(*trace, "decisions") : std::span<const Value>();
    if (flip.decision < decisions.size() && &side_of(decisions[flip.decision], false) == &target) return;
    target.has_strayed = true;
  }
}

bool Explorer::step(const std::function<bool(const Node& site)>& is_wanted) {
  const auto cost = [](const Side& side) {
    return side.attempts + head_start * (side.unknowns + (side.counts.empty() ? 0 : 1));
  };
  Side* target = nullptr;
  for (auto& [key, side] : sides_) {
    const bool is_open = !side.flips.empty() && (!is_wanted || is_wanted(code_.main_file().nodes().at(key.first)));
    if (is_open && (target == nullptr || cost(side) < cost(*target))) target = &side;
  }
  if (target == nullptr) return false;
  const Flip next = target->flips.front();
  target->flips.pop_front();
  ++target->attempts;
  ++idle_steps_;
  flip(*target, next);
  return true;
}

std::size_t Explorer::branch_count() const {
  return 2 * std::ranges::count_if(code_.main_file().nodes(),
                                   [](const Node& node) { return condition_at(node) != nullptr; });
}

std::vector<Branch> Explorer::unreached() const {
  std::vector<Branch> branches;
  const SourceFile& file = code_.main_file();
  for (const Node& site : file.nodes()) {
    const Node* condition = condition_at(site);
    for (const bool taken : {true, false}) {
      const auto found = sides_.find({site.id, taken});
      const Side* side = found != sides_.end() ? &found->second : nullptr;
      if (condition == nullptr || (side != nullptr && !side->counts.empty())) continue;
      const char* reason =
          side == nullptr        ? "no input comes to this condition"
          : side->unknowns > 0   ? "the solver gave up"
          : !side->flips.empty() ? "the search ended before all ways to it were tried"
          : side->has_strayed    ? "the solver's inputs for it go another way, so its model of the code is not exact"
          : side->is_symbolic    ? "on the paths tried, earlier decisions rule it out"
                                 : "on the paths tried, nothing in it that the solver models depends on the input";
      const std::string text = fmt::format(fmt::runtime(site.is(Kind::for_each_loop) ? "{} has another item"
                                                        : site.is(Kind::switch_case) ? "case {}"
                                                                                     : "{}"),
                                           condition->text);
      branches.push_back({file.name(), condition->line, file.column_of(condition->begin), text, taken, reason});
    }
  }
  return branches;
}

}  // namespace mbfl
