// Reads the text of a setting's value by its type. Private to this library.
#pragma once

#include "Basic/SettingTable.h"

#include <string>

namespace hivec {

/// As in Java, all but "true" is false.
bool readBool(StringRef Text);

/// One spelling for each value of a setting. Fails when Text is none of them.
std::string canonicalValue(const SettingInfo &Info, StringRef Text);

/// Fails with NOT_IMPLEMENTED.
[[noreturn]] void refuseValue(const SettingInfo &Info, StringRef Text, std::string Note);

} // namespace hivec
