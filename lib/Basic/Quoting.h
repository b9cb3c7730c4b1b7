// Writes users' text into HiveQL or a command so that it stays text.
#pragma once

#include "Basic/LLVM.h"

#include <string>

namespace hivec {

/// Whether Name is only letters, digits and underscores.
bool isPlainName(StringRef Name);
/// `name`, with back quotes doubled.
std::string quoteName(StringRef Name);
/// 'text', escaped so that HiveQL reads back exactly Text and substitutes no ${variable} in it.
std::string quoteString(StringRef Text);
/// One word for a shell, in quotes unless it needs none.
std::string quoteForShell(StringRef Text);

} // namespace hivec
