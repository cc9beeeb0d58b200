#include "mbfl/version.hpp"

std::string_view mbfl::version() { return MBFL_VERSION; }
