// Starts the JVM inside this process, so that it disturbs nothing else there.
#pragma once

#include "Jvm/Installation.h"
#include "Jvm/Jni.h"

namespace hivec::jvm {

/// The JVM, and the ways into bridge/Bridge.java.
struct Launched {
  jni::VirtualMachine *Vm;
  jni::Object Bridge;
  jni::Method Call, CurrentThread, Interrupt;
};

/// A process can have one JVM, so call this until it succeeds and no more. Fails with
/// JAVA_UNAVAILABLE.
Launched launch(const Installation &Java);

} // namespace hivec::jvm
