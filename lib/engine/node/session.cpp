#include "engine/node/session.hpp"

#include <fmt/format.h>

#include <set>

#include "base/fields.hpp"
#include "base/json.hpp"
#include "engine/node/replies.hpp"
#include "engine/node/variants.hpp"

namespace mbfl::node {
namespace {

/// Steps end nearly every runaway. The clock is for the rest, such as a slow regular expression. It counts the
/// worker's processor time, so that a busy machine does not turn runs into timeouts.
constexpr double min_seconds = 0.4;
constexpr double seconds_per_step = 2e-7;
constexpr double seconds_per_byte = 2e-7;
/// Generous, since it only has to end a worker that is stuck.
constexpr double seconds_to_start = 10;
/// For a worker that waits without working.
constexpr double idle_seconds = 5;
/// On a busy machine, a worker may get only a small share of a core.
constexpr double max_slowdown = 20;

/// The worker compiles the changed file anew, which costs as much as many steps.
constexpr Steps work_per_change = 15'000;
constexpr Steps work_to_follow = 20;

class NodeSession final : public Session {
 public:
  NodeSession(const Prepared& prepared, const Deadline& deadline) : prepared_(prepared), deadline_(deadline) {}

  Run run(const Value& input, Steps limit, Coverage* coverage) override {
    const Value reply = replies_to(coverage != nullptr ? "covered" : "plain", input, limit, {{0}}).front().second;
    if (coverage != nullptr) *coverage = coverage_in(reply, prepared_.code.statements().size());
    return run_of(reply, limit);
  }

  void observe(const Value& input, Steps limit, Observations& observations) override {
    start();
    if (!std::exchange(has_observed_code_, true)) {
      for (const SourceFile* file : prepared_.code.ranked_files())
        ask(compiling("observed", *file, {.observation = true}));
    }
    add_observations(replies_to("observed", input, limit, {{0}}).front().second, observations);
  }

  [[nodiscard]] std::optional<Variables> admit(std::string_view expression, const Node& site) const override {
    return needs_no_rewriting(expression, site) ? std::optional(Variables()) : std::nullopt;
  }

  bool change(const SourceFile& file, const Edits& edits) override {
    return change(file, Instrumentation{.edits = &edits, .watching = !prepared_.choice.watch.empty()});
  }

  bool change(const Schema& schema) override {
    return change(*schema.front().node->file,
                  Instrumentation{.watching = !prepared_.choice.watch.empty(), .schema = &schema});
  }

  [[nodiscard]] Steps change_work() const override { return work_per_change + std::ssize(change_) / 2; }

  Run run_changed(const Value& input, Steps limit, int variant) override {
    return run_of(replies_to("changed", input, limit, {{variant}}).front().second, limit);
  }

  std::vector<SharedOutcome> run_each(const Value& input, Steps limit, std::span<const int> variants) override {
    std::vector<SharedOutcome> outcomes;
    for (auto& [alike, reply] : replies_to("changed", input, limit, first_groups(variants, schema_))) {
      Run run = run_of(reply, limit);
      const Steps work = run.steps + work_to_follow * std::ssize(alike);
      // A site takes more stack than a plain edit.
      const bool is_doubtful = schema_ != nullptr && run.ending == Ending::overflowed;
      outcomes.push_back({std::move(alike), std::move(run), work, false, is_doubtful});
    }
    return outcomes;
  }

 private:
  using Groups = std::vector<std::vector<int>>;
  /// Each with the variants that it is for.
  using Replies = std::vector<std::pair<std::vector<int>, Value>>;

  bool change(const SourceFile& file, const Instrumentation& with) {
    start();
    schema_ = with.schema;
    try {
      change_ = compiling("changed", file, with);
    } catch (const Error&) {
      return false;
    }
    const auto problem = ask(change_);
    return problem && problem->type == Type::null;
  }

  [[nodiscard]] std::string compiling(std::string_view version, const SourceFile& file,
                                      const Instrumentation& with) const {
    const Codebase& code = prepared_.code;
    const std::size_t index = code.index_of(file);
    std::string text =
        instrument(code.modules()[index], with, index == 0 ? code.declared_entry() : "", prepared_.is_async);
    return fmt::format(R"({{"task":"compile","version":"{}","module":{},"text":{}}})", version, index,
                       to_json(Value::string(std::move(text))));
  }

  [[nodiscard]] Run run_of(const Value& reply, Steps limit) const {
    return printed(run_in(reply, limit), prepared_.choice.printing);
  }

  void start() {
    if (worker_) return;
    worker_.emplace(prepared_.command);
    has_observed_code_ = false;
    const auto problem = ask(prepared_.opening);
    if (!problem)
      throw Error(prepared_.command.arguments.front(),
                  "the worker did not start: " + (last_words_.empty() ? "it was killed, or hung" : last_words_));
    if (problem->type != Type::null) {
      worker_.reset();
      throw_problem(*problem, prepared_.code, prepared_.choice.check);
    }
    if (!change_.empty()) ask(change_);
  }

  std::optional<Value> ask(const std::string& message) {
    send(message);
    return receive(seconds_to_start);
  }

  [[nodiscard]] Process::Patience patience_for(double seconds) const {
    return [this, seconds, since = worker_->busy_seconds(), start = deadline_.elapsed()] {
      const double busy = worker_->busy_seconds() - since;
      return busy < seconds && deadline_.elapsed() - start < idle_seconds + max_slowdown * busy && !deadline_.passed();
    };
  }

  void send(const std::string& message) {
    deadline_.check();
    if (worker_) worker_->write(message + "\n", patience_for(seconds_to_start));
  }

  /// Nothing if the worker dies or takes longer. It is gone then.
  std::optional<Value> receive(double seconds) {
    if (!worker_) return std::nullopt;
    try {
      if (const auto line = worker_->read_line(patience_for(seconds))) return parse_json(*line, "reply");
    } catch (const Error&) {
      // It died in the middle of a line.
    }
    if (worker_->output_ended()) worker_->wait(patience_for(min_seconds));
    last_words_ = worker_->errors().substr(0, worker_->errors().find('\n'));
    worker_.reset();
    deadline_.check();
    return std::nullopt;
  }

  /// The reply is undefined for a variant that took its worker with it.
  Replies replies_to(std::string_view version, const Value& input, Steps limit, const Groups& together) {
    const std::string arguments = to_json(Value::string(to_json(input)));
    const double seconds = min_seconds + seconds_per_step * static_cast<double>(limit) +
                           seconds_per_byte * static_cast<double>(prepared_.opening.size());
    const auto attempt = [&](const Groups& groups, bool one_by_one, Replies& replies, std::set<int>& open) {
      start();
      std::string list;
      for (const auto& group : groups) list += fmt::format("{}[{}]", list.empty() ? "" : ",", fmt::join(group, ","));
      send(fmt::format(R"({{"task":"run","version":"{}","input":{},"limit":{},"groups":[{}],"oneByOne":{}}})", version,
                       arguments, limit, list, one_by_one));
      return collect(replies, open, seconds);
    };
    std::set<int> open;
    for (const auto& group : together) open.insert(group.begin(), group.end());
    Replies replies;
    if (std::set<int> left = open; open.size() > 1 && attempt(together, false, replies, left) && left.empty())
      return replies;
    // A worker sends its replies in bunches. Only when it sends each at once does its end show which run was at fault.
    // All start again, since how many had come by then is a matter of timing.
    for (replies.clear(); !open.empty();) {
      Groups alone;
      for (const int variant : open) alone.push_back({variant});
      // It takes the last first.
      if (!attempt(alone, true, replies, open)) replies.push_back({{open.extract(std::prev(open.end())).value()}, {}});
    }
    return replies;
  }

  /// Takes from `open` the variants that get a reply. False if the worker was lost in a run.
  bool collect(Replies& replies, std::set<int>& open, double seconds) {
    while (worker_ && !open.empty()) {
      const std::size_t before = open.size();
      const Value bunch = receive(seconds).value_or(Value());
      for (const Value& reply : list_at(bunch, "replies")) {
        std::vector<int> alike;
        for (const Value& variant : list_at(reply, "variants")) {
          if (open.erase(static_cast<int>(count_in(variant))) > 0) alike.push_back(static_cast<int>(count_in(variant)));
        }
        if (!alike.empty()) replies.emplace_back(std::move(alike), reply);
      }
      const bool has_progressed = open.size() < before;
      if (!has_progressed || count_at(bunch, "spoilsWorker") != 0) worker_.reset();
      if (!worker_) return has_progressed;
    }
    return open.empty();
  }

  const Prepared& prepared_;
  const Deadline& deadline_;
  std::optional<Process> worker_;
  std::string change_;              ///< The last one, for a worker that takes over.
  const Schema* schema_ = nullptr;  ///< If that is one.
  bool has_observed_code_ = false;
  std::string last_words_;
};

}  // namespace

std::unique_ptr<Session> open_session(const Prepared& prepared, const Deadline& deadline) {
  return std::make_unique<NodeSession>(prepared, deadline);
}

}  // namespace mbfl::node
