#include <future>
#include <iostream>

#include "output.hpp"
#include "request.hpp"
#include "signals.hpp"
#include "terminal.hpp"

namespace cli {
namespace {

ExitStatus carry_out(int argc, char** argv, const std::stop_token& stop) {
  auto parsed = parse_arguments(argc, argv);
  auto* request = std::get_if<Request>(&parsed);
  if (request == nullptr) return std::get<ExitStatus>(parsed);
  request->options.stop = stop;
  request->report.colour = request->output.empty() && stdout_takes_colour();
  check_destinations(*request);
  const ExitStatus status = request->command(*request);
  return stop.stop_requested() ? interrupted : status;
}

}  // namespace
}  // namespace cli

int main(int argc, char** argv) {
  cli::prepare_process();
  const cli::InterruptWatch interrupt;
  try {
    // On a new thread, since the stack of this one is as small as our caller has made it.
    return std::async(std::launch::async, cli::carry_out, argc, argv, interrupt.token()).get();
  } catch (const mbfl::Cancelled&) {
    return cli::interrupted;
  } catch (const std::bad_alloc&) {
    std::cerr << "mbfl-cli: out of memory; fewer --jobs take less\n";
  } catch (const std::exception& error) {
    std::cerr << "mbfl-cli: " << mbfl::printable(error.what()) << '\n';
  }
  return cli::unusable;
}
