#include "engine/node/session.hpp"

#include <fmt/format.h>

#include "base/json.hpp"
#include "engine/node/replies.hpp"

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

class NodeSession final : public Session {
 public:
  NodeSession(const Prepared& prepared, const Deadline& deadline) : prepared_(prepared), deadline_(deadline) {}

  Run run(const Value& input, Steps limit, Coverage* coverage) override {
    const Value reply = replies_to(coverage != nullptr ? "covered" : "plain", input, limit, only_variant).front();
    if (coverage != nullptr) *coverage = coverage_in(reply, prepared_.code.statements().size());
    return run_of(reply, limit);
  }

  void observe(const Value& input, Steps limit, Observations& observations) override {
    start();
    if (!std::exchange(has_observed_code_, true)) {
      for (const SourceFile* file : prepared_.code.ranked_files())
        ask(compiling("observed", *file, {.observation = true}));
    }
    add_observations(replies_to("observed", input, limit, only_variant).front(), observations);
  }

  bool change(const SourceFile& file, const Edits& edits) override {
    start();
    try {
      change_ = compiling("changed", file, {.edits = &edits, .watching = !prepared_.choice.watch.empty()});
    } catch (const Error&) {
      return false;
    }
    const auto problem = ask(change_);
    return problem && problem->type == Type::null;
  }

  [[nodiscard]] Steps change_work() const override { return work_per_change + std::ssize(change_) / 2; }

  std::optional<Variables> admit(std::string_view, const Node&) const override { return std::nullopt; }
  bool change(const Schema&) override { return false; }
  Run run_changed(const Value& input, Steps limit, int variant) override {
    return run_each(input, limit, {&variant, 1}).front().run;
  }

  std::vector<SharedOutcome> run_each(const Value& input, Steps limit, std::span<const int> variants) override {
    std::vector<SharedOutcome> runs;
    for (const Value& reply : replies_to("changed", input, limit, variants)) { runs.push_back({{variants[runs.size()]}, run_of(reply, limit)}); runs.back().work = runs.back().run.steps; }
    return runs;
  }

 private:
  static constexpr std::array only_variant{0};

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

  /// A reply for each variant: undefined for one that took its worker with it.
  std::vector<Value> replies_to(std::string_view version, const Value& input, Steps limit,
                                std::span<const int> variants) {
    const std::string arguments = to_json(Value::string(to_json(input)));
    const double seconds = min_seconds + seconds_per_step * static_cast<double>(limit) +
                           seconds_per_byte * static_cast<double>(prepared_.opening.size());
    std::vector<Value> replies;
    // A worker sends its replies in bunches. Only when it sends each at once does its end show which run was at fault.
    for (bool one_by_one = false; replies.size() < variants.size();) {
      start();
      one_by_one |= replies.size() + 1 == variants.size();
      send(fmt::format(R"({{"task":"run","version":"{}","input":{},"limit":{},"variants":[{}],"oneByOne":{}}})",
                       version, arguments, limit, fmt::join(variants.subspan(replies.size()), ","), one_by_one));
      if (!collect(replies, variants.size(), seconds) && std::exchange(one_by_one, true)) replies.emplace_back();
    }
    replies.resize(variants.size());
    return replies;
  }

  /// False if the worker was lost in a run.
  bool collect(std::vector<Value>& replies, std::size_t wanted, double seconds) {
    while (worker_ && replies.size() < wanted) {
      auto bunch = receive(seconds);
      if (!bunch || bunch->items.empty()) break;
      std::ranges::move(bunch->items, std::back_inserter(replies));
      if (replies.back().find("spoilsWorker") == nullptr) continue;
      worker_.reset();
      return true;
    }
    if (replies.size() < wanted) worker_.reset();
    return replies.size() >= wanted;
  }

  const Prepared& prepared_;
  const Deadline& deadline_;
  std::optional<Process> worker_;
  std::string change_;  ///< The last one, for a worker that takes over.
  bool has_observed_code_ = false;
  std::string last_words_;
};

}  // namespace

std::unique_ptr<Session> open_session(const Prepared& prepared, const Deadline& deadline) {
  return std::make_unique<NodeSession>(prepared, deadline);
}

}  // namespace mbfl::node
