// Turns a list of expected rows in a YAML file into the actual ones, by the least change of text.
#pragma once

#include "Project/Testing/Rows/Comparison.h"
#include "Project/Testing/Update/TextEdits.h"
#include "Project/Yaml/YamlLayout.h"

namespace hivec {

/// Order has the columns of a row that is a list of values. Fails when a value has to change that
/// an alias stands for.
TextEdits editYamlRows(const YamlLayout &Layout, StringRef LineEnd, const YAML::Node &List,
                       ArrayRef<size_t> Order, const Comparison &Rows);

/// Gives a scalar other lines for its value.
TextEdits editYamlText(const YamlLayout &Layout, StringRef LineEnd, const YAML::Node &Scalar,
                       StringRef NewText);

} // namespace hivec
