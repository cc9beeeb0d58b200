#include "engine/node/sieve.hpp"

#include "base/fields.hpp"
#include "base/json.hpp"
#include "engine/node/installation.hpp"
#include "mbfl/error.hpp"

namespace mbfl::node {

Sieve::Sieve(const Deadline& deadline) : deadline_(deadline), worker_(Installation::find().worker_command()) {}

std::vector<std::string> Sieve::truths(Value contract, const std::vector<std::string>& calls) {
  const auto patience = [&] { return !deadline_.passed(); };
  worker_.write(to_json(Value::object(
                    {{"task", value_of("sieve")}, {"contract", std::move(contract)}, {"calls", value_of(calls)}})) +
                    "\n",
                patience);
  const auto line = worker_.read_line(patience);
  deadline_.check();
  if (!line)
    throw Error("the worker that evaluates conditions has died: " +
                worker_.errors().substr(0, worker_.errors().find('\n')));
  std::vector<std::string> truths;
  for (Value reply = parse_json(*line, "reply"); Value & item : reply.items) truths.push_back(std::move(item.text));
  return truths;
}

}  // namespace mbfl::node
