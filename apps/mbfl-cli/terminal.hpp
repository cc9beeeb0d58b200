#pragma once

#include <condition_variable>
#include <mbfl/options.hpp>
#include <mbfl/suite.hpp>
#include <mutex>
#include <string>
#include <thread>

namespace cli {

/// Whether stdout is a terminal, and neither NO_COLOR nor TERM=dumb objects.
bool stdout_takes_colour();

/// On stderr, in the place of a progress bar if there is one.
void print_log_line(const std::string& line);

/// One line on stderr, if that is a terminal, that is gone again with the bar.
class ProgressBar {
 public:
  ProgressBar();

  void show(std::string activity, double fraction);
  /// Leaves a line above the bar.
  void announce(const std::string& line);
  /// `options`, reporting to this bar.
  mbfl::Options watching(mbfl::Options options);
  /// `suite`, with its notices going to stderr, whether or not that is a terminal.
  mbfl::TestSuite watching(mbfl::TestSuite suite);

 private:
  void keep_drawing(const std::stop_token& stop);

  std::mutex mutex_;
  std::condition_variable_any tick_;
  std::string activity_;
  double fraction_ = 0;
  std::jthread drawer_;
};

}  // namespace cli
