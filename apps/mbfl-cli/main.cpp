#include <future>
#include <iostream>

#include "output.hpp"
#include "request.hpp"
#include "signals.hpp"
#include "terminal.hpp"

int main(int argc, char** argv) {
  cli::prepare_process();
  try {
    auto parsed = cli::parse_arguments(argc, argv);
    auto* request = std::get_if<cli::Request>(&parsed);
    if (request == nullptr) return std::get<cli::ExitStatus>(parsed);

    const cli::InterruptWatch interrupt;
    request->options.stop = interrupt.token();
    request->report.colour = request->output.empty() && cli::stdout_takes_colour();
    cli::check_destinations(*request);
    // On a new thread, since the stack of this one is as small as our caller has made it.
    const cli::ExitStatus status = std::async(std::launch::async, request->command, std::cref(*request)).get();
    return interrupt.token().stop_requested() ? cli::interrupted : status;
  } catch (const mbfl::Cancelled&) {
    return cli::interrupted;
  } catch (const std::bad_alloc&) {
    std::cerr << "mbfl-cli: out of memory; fewer --jobs take less\n";
    return cli::unusable;
  } catch (const std::exception& error) {
    std::cerr << "mbfl-cli: " << mbfl::printable(error.what()) << '\n';
    return cli::unusable;
  }
}
