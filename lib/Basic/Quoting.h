// Writes users' text into HiveQL, a command, a URI or JSON so that it stays text.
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
/// A local path as a URI, which is relative if the path is.
std::string fileUri(StringRef Path);

/// The letter that stands for a character after a backslash in JSON; 0 when it has none.
char jsonEscapeLetter(char32_t Character);

enum class HexDigits : uint8_t { Lower, Upper };
/// Appends a JSON string, with only the escapes that it must have. Other bytes stay as they are,
/// even if they are not UTF-8. Hive's own writer and Jackson differ in the case of a \u escape.
void appendJsonString(std::string &Out, StringRef Text, HexDigits Digits);

} // namespace hivec
