#include "infer/model.hpp"

#include "instrument/instrumenter.hpp"
#include "syntax/functions.hpp"

namespace mbfl::inference {

Checklist::Checklist(const std::vector<Function>& functions, const std::vector<Assertion>& assertions) {
  std::map<std::pair<std::size_t, bool>, std::vector<std::pair<std::size_t, const Site*>>> by_point;
  for (std::size_t i = 0; i < assertions.size(); ++i) {
    for (const Site& site : assertions[i].sites) by_point[{site.function, site.at_exit}].emplace_back(i, &site);
  }
  for (std::size_t function = 0; function < functions.size(); ++function) {
    Contract& contract = contracts.emplace_back(Contract{functions[function].name, functions[function].parameters});
    for (const bool at_exit : {false, true}) {
      for (const auto& [assertion, site] : by_point[{function, at_exit}]) {
        (at_exit ? contract.postconditions : contract.preconditions).push_back(site->text);
        by_condition_.push_back(assertion);
      }
    }
  }
}

bool calls(const Function& caller, const Function& callee) {
  const std::string name = callee.name.substr(callee.name.rfind('.') + 1);
  return any_node(*caller.node, [&](const Node& node) {
    return node.role == Role::callee && (node.text == name || node.text.ends_with("." + name));
  });
}

std::vector<Function> functions_of(const Codebase& code, std::set<std::string>* ambiguous) {
  std::vector<Function> functions;
  std::map<std::string, int> uses;
  for (const SourceFile* file : code.ranked_files()) {
    for (const Node& node : file->nodes()) {
      if (!node::can_watch(node)) continue;
      Function& function = functions.emplace_back(Function{&node, function_name(node), {}});
      if (++uses[function.name] > 1 && ambiguous != nullptr) ambiguous->insert(function.name);
      for (const std::string_view name : parameter_names(node)) {
        // Conditions have their own uses for these names.
        const bool is_taken = name == "result" || name == "old" || name == "reach";
        function.parameters.push_back(std::string(name) + (is_taken ? "_" : ""));
      }
    }
  }
  std::erase_if(functions, [&](const Function& function) { return uses[function.name] > 1; });
  return functions;
}

}  // namespace mbfl::inference
