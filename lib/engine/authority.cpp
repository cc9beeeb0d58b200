#include "engine/authority.hpp"

#include <mutex>

#include "engine/engine.hpp"
#include "mbfl/error.hpp"
#include "value/json.hpp"

namespace mbfl {
namespace {

class CorrectProgram final : public Authority {
 public:
  explicit CorrectProgram(Program program)
      : program_(std::move(program)), engine_(make_engine(codebase_of(program_))) {}

  [[nodiscard]] Caller open(const Deadline& deadline) const override {
    return [this, session = std::shared_ptr(engine_->open(deadline))](const Value& input, Steps limit) {
      Run run = session->run(input, limit, nullptr);
      if (run.ending != Ending::unsupported) return std::move(run.output);
      // Only the user's own input runs with the full limit. One that we made up is just dropped.
      if (limit < full_step_limit) return std::string(timeout_output);
      throw Error(codebase_of(program_).main_file().name(), run.error_line, run.output);
    };
  }

 private:
  Program program_;
  std::unique_ptr<Engine> engine_;
};

class UsersFunction final : public Authority {
 public:
  explicit UsersFunction(Oracle::Function function) : function_(std::move(function)) {}

  [[nodiscard]] Caller open(const Deadline& deadline) const override {
    return [this, &deadline](const Value& input, Steps /*limit*/) {
      const Input arguments = Input::parse(to_json(input));
      const std::lock_guard one_at_a_time(mutex_);
      deadline.check();
      return function_(arguments);
    };
  }

 private:
  Oracle::Function function_;
  mutable std::mutex mutex_;
};

}  // namespace

Oracle Oracle::from_file(const std::filesystem::path& path, const std::string& entry) {
  return from_program(Program::from_file(path, entry));
}

Oracle Oracle::from_program(const Program& correct) {
  return Oracle(std::shared_ptr<const Authority>(std::make_shared<CorrectProgram>(correct)));
}

Oracle Oracle::from_function(Function function) {
  return Oracle(std::shared_ptr<const Authority>(std::make_shared<UsersFunction>(std::move(function))));
}

const Authority& authority_of(const Oracle& oracle) { return *oracle.authority_; }

}  // namespace mbfl
