#include <iostream>

#include "output.hpp"
#include "request.hpp"
#include "terminal.hpp"

int main(int argc, char** argv) {
  try {
    auto parsed = cli::parse_arguments(argc, argv);
    auto* request = std::get_if<cli::Request>(&parsed);
    if (request == nullptr) return std::get<cli::ExitStatus>(parsed);

    const cli::InterruptWatch interrupt;
    request->options.stop = interrupt.token();
    request->report.colour = request->output.empty() && cli::stdout_takes_colour();
    cli::check_destinations(*request);
    const cli::ExitStatus status = request->command(*request);
    return interrupt.token().stop_requested() ? cli::interrupted : status;
  } catch (const mbfl::Cancelled&) {
    return cli::interrupted;
  } catch (const std::exception& error) {
    std::cerr << "mbfl-cli: " << mbfl::printable(error.what()) << '\n';
    return cli::unusable;
  }
}
