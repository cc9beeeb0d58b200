// Everything that libmbfl offers.
#pragma once

#include "mbfl/cases.hpp"
#include "mbfl/details.hpp"
#include "mbfl/error.hpp"
#include "mbfl/input.hpp"
#include "mbfl/localize.hpp"
#include "mbfl/merge.hpp"
#include "mbfl/mutants.hpp"
#include "mbfl/options.hpp"
#include "mbfl/oracle.hpp"
#include "mbfl/program.hpp"
#include "mbfl/report.hpp"
#include "mbfl/result.hpp"
#include "mbfl/suite.hpp"
#include "mbfl/version.hpp"
