// Turns the expected rows in a CSV text into the actual ones, and leaves the cells that match.
#pragma once

#include "Project/Testing/Rows/Comparison.h"

namespace hivec {

/// Written is what was read from Csv. Gives the new text.
std::string editCsvRows(const CsvFile &Csv, const TestRows &Written, const Comparison &Rows);

} // namespace hivec
