// The process's one JVM, which all sessions and threads share. A call is a request and a reply,
// each a direct buffer of bytes.
#pragma once

#include "Basic/LLVM.h"

#include <atomic>

namespace hivec {
class TimeZone;
}

namespace hivec::jvm {

class Request;

class Machine {
public:
  /// Starts it on first use. ClassPath is hivec.java.classpath. Fails with JAVA_UNAVAILABLE.
  static Machine &get(StringRef ClassPath);
  virtual ~Machine() = default;

  /// Runs with Zone as Java's default. The reply is valid until this thread's next call. Once
  /// Cancelled is set, the Java code is interrupted, then stopped, and this fails with CANCELLED.
  virtual StringRef call(const Request &Message, const TimeZone &Zone,
                         const std::atomic<bool> &Cancelled) = 0;
  /// For what needs no zone and cannot be cancelled.
  virtual StringRef callPlainly(const Request &Message) = 0;
};

} // namespace hivec::jvm
