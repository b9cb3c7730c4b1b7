// Makes a statement that is unfinished, or has mistakes, into one that parses, so that an editor
// can ask what its names mean.
#pragma once

#include "Parse/Parser.h"

namespace hivec {

/// The name that stands for whatever was missing.
constexpr StringRef MissingWord = "hivec0missing";

/// Adds tokens to Text and takes others out, keeping its map to the file. The token that holds
/// Kept stays, if that is not empty. False, with Text unchanged, when no repair is found.
bool repairStatement(SourceText &Text, ParseOptions Options, StringRef Kept = {});

struct Continuations {
  std::vector<std::string> Keywords; ///< In upper case.
  bool TakesName = false;
};

/// What could follow the start of a statement, which may have mistakes.
Continuations continuationsOf(StringRef Start, ParseOptions Options);

} // namespace hivec
