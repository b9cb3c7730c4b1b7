// XPath 1.0 over one XML document at a time, for one thread. A copy starts empty.
// pugixml's own XPath counts the bytes of text, where Hive's counts as Java's strings do.
#pragma once

#include "Vector/Vector.h"

#include <memory>
#include <string>

namespace hivec {

class XPath {
public:
  XPath();
  XPath(const XPath &);
  ~XPath();

  /// Evaluates Path. False when either is empty, which Hive takes as NULL. No entity is ever
  /// fetched.
  bool load(StringRef Xml, StringRef Path);

  // The result, converted as XPath's functions of these names do.
  bool boolean() const;
  double number() const;
  std::string text() const;
  /// Those of the nodes that were selected. Elements have no value of their own, and are left out.
  void appendValues(Vector &Out) const;

private:
  struct State;
  std::unique_ptr<State> Impl;
};

} // namespace hivec
