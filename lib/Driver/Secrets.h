// Masks passwords and keys in what is echoed, shown in a diagnostic, or kept in a history.
#pragma once

#include "Basic/LLVM.h"

#include <optional>
#include <string>

namespace hivec {

class Settings;
struct Diagnostic;

/// Text with *** for the values of passwords, secrets, tokens and access keys: in SET, in
/// properties, in URIs, and after !connect.
std::string redactSecrets(StringRef Text);
/// The same for just a line with Beeline's !connect, which is shown nowhere as it was written.
std::string withoutLogin(StringRef Line);
/// A statement as it may be echoed, with no login and no key. Nothing when it can be as it is.
std::optional<std::string> withSecretsMasked(const Settings &Conf, StringRef Statement);
/// Also masks the password of a client that the line starts, as in `beeline -p`.
Diagnostic withoutLogin(Diagnostic Found);

} // namespace hivec
