// An oracle in any language: a command that reads a line of JSON and writes one.
#include <fmt/format.h>

#include "base/inspect.hpp"
#include "base/json.hpp"
#include "base/unicode.hpp"
#include "platform/process.hpp"
#include "testbench/generated/oracle/backend.hpp"

namespace mbfl {
namespace {

/// The search cannot do without the reported input, but it can drop any of its own.
constexpr double seconds_for_reported = 10;
constexpr double seconds_for_generated = 1;
/// A slow command gets more time, in proportion to its slowest answer.
constexpr double slowest_answer_factor = 3;
/// A command that says nothing for this long may be waiting for the end of its input, or holding back its output.
constexpr double seconds_before_closing = 1.5;
/// An answer that comes later than this after the end of the input was not waiting for it.
constexpr double seconds_to_flush = 0.15;
/// A command that is ending needs a moment before its status can be had.
constexpr double seconds_to_exit = 0.5;
/// The start of a bad answer is enough to recognize it by.
constexpr std::size_t max_quoted_answer = 100;

/// Runs its argument, and ends the whole process group if we end first.
constexpr const char* supervisor =
    R"(trap 'kill -9 0' HUP; exec 3<&0; /bin/sh -c "$0" <&3 3<&- & exec <&- >&- 3<&-; wait $!)";

std::string_view trimmed(std::string_view text) {
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  return text;
}

/// One thread's dealings with the command.
class Conversation {
 public:
  Conversation(std::string command, std::string name, const Deadline& deadline)
      : command_(std::move(command)), name_(std::move(name)), deadline_(deadline) {}

  std::string ask(const OracleBackend::Question& question) {
    const std::string line = to_json(question.input) + "\n";
    const double seconds = has_answered_ && !question.is_reported
                               ? seconds_for_generated + slowest_answer_factor * slowest_
                               : seconds_for_reported;
    const bool was_running = process_.has_value();
    auto answer = exchange(line, seconds);
    // It may have ended after its last answer.
    if (!answer && was_running && process_->output_ended()) {
      process_.reset();
      answer = exchange(line, seconds);
    }
    if (!answer && question.is_reported) throw Error(name_, why_silent(seconds));
    if (!answer) process_.reset();
    return answer ? output_for(trimmed(*answer), question.is_reported) : std::string(no_answer);
  }

 private:
  std::optional<std::string> exchange(const std::string& line, double seconds) {
    const Deadline clock;
    const auto within = [&](double limit) {
      return [&, limit] {
        deadline_.check();
        return clock.elapsed() < limit;
      };
    };
    if (!process_)
      process_.emplace(
          Process::Command{.arguments = {"/bin/sh", "-c", supervisor, command_}, .parting_signal = SIGHUP});
    process_->write(line, within(seconds));
    const double wait = seconds_before_closing + 2 * slowest_;
    std::optional<std::string> answer;
    if (!needs_end_of_input_) answer = process_->read_line(within(streams_ ? seconds : wait));
    streams_ |= answer.has_value();
    if (!streams_ && !process_->output_ended()) {
      const double closed_at = clock.elapsed();
      process_->close_input();
      answer = process_->read_line(within(closed_at + seconds));
      needs_end_of_input_ |= has_answered_ || clock.elapsed() - closed_at < seconds_to_flush;
      if (answer) process_.reset();
    }
    if (answer) slowest_ = std::max(slowest_, clock.elapsed());
    has_answered_ |= answer.has_value();
    return answer;
  }

  std::string why_silent(double seconds) {
    const Deadline moment(seconds_to_exit, {});
    const auto status = process_->wait([&] { return !moment.passed(); });
    if (!status) return fmt::format("it is too slow: no answer to the input within {} s", seconds);
    const std::string_view errors = trimmed(process_->errors());
    const std::string_view last_words = errors.substr(errors.rfind('\n') + 1);
    return fmt::format("it ended with status {} before it answered{}{}", *status, errors.empty() ? "" : ": ",
                       last_words);
  }

  std::string output_for(std::string_view answer, bool is_reported) {
    if (answer.starts_with(thrown_prefix)) return std::string(answer);
    if (answer.empty() || answer == "undefined") return std::string(no_answer);
    try {
      return inspect_json(answer, name_);
    } catch (const Error&) {
      // Its real answer may be still to come, and must not be taken for that to the next question.
      process_.reset();
      if (!is_reported) return std::string(no_answer);
      throw Error(name_, fmt::format("its answer is not a line of JSON: {}", answer.substr(0, max_quoted_answer)));
    }
  }

  std::string command_;
  std::string name_;
  const Deadline& deadline_;
  std::optional<Process> process_;
  bool has_answered_ = false;
  bool streams_ = false;  ///< It has answered while its input was open.
  bool needs_end_of_input_ = false;
  double slowest_ = 0;
};

class Command final : public OracleBackend {
 public:
  explicit Command(std::string command) : command_(std::move(command)) {}

  [[nodiscard]] Caller open(const Deadline& deadline, const Match& /*match*/) const override {
    return [conversation = std::make_shared<Conversation>(command_, name(), deadline)](const Question& question) {
      return conversation->ask(question);
    };
  }
  [[nodiscard]] bool speaks_json() const override { return true; }
  [[nodiscard]] std::string name() const override { return "the oracle `" + command_ + "`"; }

 private:
  std::string command_;
};

}  // namespace

Oracle Oracle::from_command(const std::string& command) { return oracle_of(std::make_shared<Command>(command)); }

}  // namespace mbfl
