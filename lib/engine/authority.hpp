#pragma once

#include <functional>
#include <string>

#include "engine/deadline.hpp"
#include "engine/run.hpp"
#include "mbfl/oracle.hpp"
#include "value/value.hpp"

namespace mbfl {

inline constexpr std::string_view timeout_output = "timeout";

/// What an `Oracle` holds. Text comes out and nothing else: no source, coverage or step count.
class Authority {
 public:
  /// Gives the right output, or "timeout" if finding it takes more than `limit`. For use on one thread.
  using Caller = std::function<std::string(const Value& input, Steps limit)>;

  Authority() = default;
  Authority(const Authority&) = delete;
  Authority& operator=(const Authority&) = delete;
  virtual ~Authority() = default;

  /// The authority and the deadline must outlive the caller.
  [[nodiscard]] virtual Caller open(const Deadline& deadline) const = 0;
};

const Authority& authority_of(const Oracle& oracle);

}  // namespace mbfl
