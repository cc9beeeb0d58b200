#include "mbfl/cases.hpp"

#include <algorithm>
#include <cmath>

#include "base/json.hpp"
#include "base/text_file.hpp"
#include "mbfl/error.hpp"

namespace mbfl {
namespace {

constexpr std::string_view fault_suffix = ".fault.json";
constexpr double max_seconds = 30;

double points_for(int rank) {
  for (const auto& [last, points] : {std::pair{1, 1.0}, {3, 0.8}, {5, 0.6}, {10, 0.4}, {20, 0.2}}) {
    if (rank <= last) return points;
  }
  return 0;
}

/// NAME.js, unless there is only NAME.ts.
std::filesystem::path program_named(const std::string& name) {
  std::error_code ignored;
  const bool is_typescript =
      !std::filesystem::exists(name + ".js", ignored) && std::filesystem::exists(name + ".ts", ignored);
  return name + (is_typescript ? ".ts" : ".js");
}

}  // namespace

Case Case::around(const std::filesystem::path& program) {
  const std::string name = program.stem().string();
  const auto dot = name.rfind('.');
  const bool is_version =
      dot > 0 && dot < name.size() - 1 && name.find_first_not_of("0123456789", dot + 1) == std::string::npos;
  const std::string subject = is_version || name.ends_with(".oracle") ? name.substr(0, dot) : name;
  const auto own = [&](std::string_view suffix) { return program.parent_path() / (name + std::string(suffix)); };
  std::error_code ignored;
  const auto sibling = [&](const std::string& suffix) {
    return std::filesystem::exists(own(suffix), ignored) ? own(suffix) : program.parent_path() / (subject + suffix);
  };
  const auto namesake_oracle = sibling(".oracle" + program.extension().string());
  return {name,
          program,
          exists(namesake_oracle, ignored) ? namesake_oracle : sibling(".oracle.js"),
          sibling(".input.json"),
          own(fault_suffix),
          sibling(".grammar.json"),
          sibling(".inputs.json"),
          subject};
}

std::vector<Case> find_cases(const std::filesystem::path& folder) {
  std::vector<Case> cases;
  std::error_code error;
  for (const auto& entry : std::filesystem::directory_iterator(folder, error)) {
    const std::string name = entry.path().filename().string();
    if (name.ends_with(fault_suffix))
      cases.push_back(Case::around(program_named(folder / name.substr(0, name.size() - fault_suffix.size()))));
  }
  if (error) throw Error(folder.string(), "cannot read the folder: " + error.message());
  if (cases.empty()) throw Error(folder.string(), "no case: the folder has no NAME.fault.json");
  std::ranges::sort(cases, {}, &Case::name);
  return cases;
}

std::vector<int> read_fault(const std::filesystem::path& path) {
  // Its other keys are ignored, and so is their encoding.
  const Value json = parse_json(decode_text(read_file(path), path).text, path);
  const Value* fault = json.find("fault");
  const auto is_line = [](const Value& line) {
    return line.type == Type::number && line.number >= 1 && line.number < 1e9 && line.number == std::trunc(line.number);
  };
  if (fault == nullptr || fault->type != Type::array || fault->items.empty() ||
      !std::ranges::all_of(fault->items, is_line)) {
    throw Error(path.string(), 1, R"(expected the faulty line numbers, as in {"fault": [73]})");
  }
  std::vector<int> lines;
  for (const Value& line : fault->items) lines.push_back(static_cast<int>(line.number));
  return lines;
}

Grade grade(const Result& result, const std::filesystem::path& program, const std::vector<int>& fault) {
  const std::filesystem::path faulty_file = real_path(program);
  const auto first = std::ranges::find_if(result.ranking, [&](const Suspect& suspect) {
    return std::ranges::count(fault, suspect.line) > 0 && real_path(suspect.file) == faulty_file;
  });
  if (first == result.ranking.end()) return {fault, std::nullopt, 0};
  const int rank = static_cast<int>(first - result.ranking.begin()) + 1;
  return {fault, rank, result.stats.seconds > max_seconds ? 0 : points_for(rank)};
}

}  // namespace mbfl
