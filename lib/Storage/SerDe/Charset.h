// Converts records between UTF-8 and the character set that serialization.encoding names.
#pragma once

#include "Java/Charsets/Charset.h"
#include "Storage/Format.h"

namespace hivec {

/// Belongs to one thread.
class Charset {
public:
  /// Fails with INVALID_SETTING for an unknown name.
  explicit Charset(const FormatSpec &Spec);
  /// For the SerDes that heed the property only from Hive 4 on.
  static Charset ofRecords(const FormatSpec &Spec) {
    return Spec.Rules.has(Feature::EncodedRecords) ? Charset(Spec) : Charset();
  }

  bool isUtf8() const { return !Set; }
  /// Valid until the next call. As in Java, bad bytes become U+FFFD.
  StringRef toUtf8(StringRef Record);
  /// Converts Text from Start on. As in Java, what the character set lacks becomes '?'.
  void fromUtf8(std::string &Text, size_t Start);

private:
  Charset() = default;

  std::optional<JavaCharset> Set;
  std::string Converted;
};

} // namespace hivec
