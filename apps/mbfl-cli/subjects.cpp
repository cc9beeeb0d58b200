#include <algorithm>

#include "output.hpp"

namespace cli {

ExitStatus subjects_command(const Request& request) {
  std::vector<mbfl::Subject> subjects = mbfl::find_subjects(request.folder);
  std::erase_if(subjects, [&](const mbfl::Subject& subject) {
    return !request.subject.empty() && subject.name != request.subject;
  });
  if (subjects.empty()) throw mbfl::Error(request.folder, "no subject is named `" + request.subject + "`");
  deliver(request, mbfl::report(subjects, request.report));
  return success;
}

}  // namespace cli
