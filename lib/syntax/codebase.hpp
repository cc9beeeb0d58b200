#pragma once

#include <memory>
#include <string>
#include <vector>

#include "mbfl/program.hpp"
#include "syntax/edit.hpp"
#include "syntax/module.hpp"
#include "syntax/source_file.hpp"

namespace mbfl {

/// A line on which statements start.
struct Location {
  const SourceFile* file = nullptr;
  int line = 0;
  std::vector<const Node*> statements;
};

/// What a `Program` holds: its modules, its entry point and its locations.
class Codebase {
 public:
  /// Throws `Error` if it is plain from the text that there is no such entry point.
  /// In a module, a function named `preferred` counts as the first.
  Codebase(std::vector<Module> modules, std::string entry, std::string_view preferred = {});

  /// The first holds the entry point.
  [[nodiscard]] const std::vector<Module>& modules() const { return modules_; }
  /// For an index that running code has reported, and so may be anything.
  [[nodiscard]] const Module& module_or_main(std::size_t index) const {
    return modules_[index < modules_.size() ? index : 0];
  }
  [[nodiscard]] std::size_t index_of(const SourceFile& file) const;
  [[nodiscard]] const SourceFile& main_file() const { return *modules_.front().file; }
  /// The files that are mutated and ranked.
  [[nodiscard]] const std::vector<const SourceFile*>& ranked_files() const { return ranked_files_; }
  /// One more than the highest `Node::id`.
  [[nodiscard]] std::size_t node_count() const { return modules_.back().file->nodes().back().id + 1; }

  /// The name that the user gave for the entry point, if any.
  [[nodiscard]] const std::string& entry() const { return entry_; }
  /// The main file's function of that name, or without a name its first; empty if there is none.
  /// In a module, an export may take its place.
  [[nodiscard]] const std::string& declared_entry() const { return declared_entry_; }

  /// Whether the main file has several at its top level.
  [[nodiscard]] bool declares_several_functions() const;

  /// By `Node::statement_index`.
  [[nodiscard]] const std::vector<const Node*>& statements() const { return statements_; }
  /// File by file, in source order.
  [[nodiscard]] const std::vector<Location>& locations() const { return locations_; }
  /// The index in `locations` of a location statement.
  [[nodiscard]] std::size_t location_of(const Node& statement) const { return places_[statement.statement_index]; }

  [[nodiscard]] bool is_script() const { return modules_.front().format == ModuleFormat::script; }
  /// Whether it is nothing but function declarations, so that no code runs while it loads.
  [[nodiscard]] bool is_plain() const { return plain_; }
  /// How many nodes stand outside functions that are only defined: a measure of the work of loading it.
  [[nodiscard]] std::size_t load_size() const;

  [[nodiscard]] std::unique_ptr<Codebase> edited(const SourceFile& file, const Edits& edits) const;

 private:
  void add_locations(const SourceFile& file);

  std::vector<Module> modules_;
  std::string entry_;
  std::string declared_entry_;
  std::vector<const SourceFile*> ranked_files_;
  std::vector<const Node*> statements_;
  std::vector<Location> locations_;
  std::vector<std::size_t> places_;
  bool plain_ = false;
};

const Codebase& codebase_of(const Program& program);

}  // namespace mbfl
