#pragma once

#include <string>
#include <vector>

#include "syntax/source_file.hpp"

// What a file takes from other modules, and what it gives them.
namespace mbfl {

/// A name in another module. "*" is the whole of it.
struct ForeignName {
  std::string source;
  std::string name;
};

/// The names that an `import` or an `export` declares.
std::vector<const Binding*> declared_by(const Node& statement);

/// What an imported binding stands for.
ForeignName origin_of(const Binding& imported);

struct Export {
  std::string name;             ///< "*" passes on all names of the source.
  const Node* local = nullptr;  ///< An identifier or a default export. Null for a name that is passed on.
  ForeignName from;
};

/// A specifier that the file spells out, in an `import`, an `export` or a call of `require` or `import`.
struct Request {
  std::string specifier;
  bool is_require = false;
  bool is_static = false;  ///< It is loaded before the file's own code runs.
};

struct ModuleInterface {
  explicit ModuleInterface(const SourceFile& file);

  std::vector<Request> requests;

  std::vector<Export> exports;
  bool has_module_syntax = false;
  bool uses_commonjs = false;
  bool awaits_at_top_level = false;
};

/// The specifier, if `node` is a call such as `require('./a')`.
const Node* required_literal(const Node& node);

}  // namespace mbfl
