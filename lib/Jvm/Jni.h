// The few functions of JNI and JVMTI that hivec calls, by their places in the tables that those
// specifications fix. The JDK's own headers would make a JDK a need of the build.
#pragma once

#include <cstddef>
#include <cstdint>

namespace hivec::jvm::jni {

using Object = struct OpaqueObject *;
using Method = struct OpaqueMethod *;

union Value {
  Object Reference;
  int32_t Integer;
  int64_t Widest;
};

constexpr int32_t Version8 = 0x00010008;

struct Option {
  const char *Text;
  void *Extra = nullptr;
};

struct StartArguments {
  int32_t Version, NumOptions;
  Option *Options;
  uint8_t IgnoresUnknown;
};

/// Each interface is a pointer to a table of functions, which take that pointer first.
class Interface {
protected:
  template <typename Result, typename... Ts> Result invoke(size_t Index, Ts... Args) {
    return reinterpret_cast<Result (*)(Interface *, Ts...)>(Table[Index])(this, Args...);
  }

private:
  void *const *Table;
};

/// JNIEnv. It belongs to one thread.
class Environment : Interface {
public:
  Object findClass(const char *Name) { return invoke<Object>(6, Name); }
  void printException() { invoke<void>(16); }
  void clearException() { invoke<void>(17); }
  Object newGlobal(Object Local) { return invoke<Object>(21, Local); }
  void deleteGlobal(Object Global) { invoke<void>(22, Global); }
  void deleteLocal(Object Local) { invoke<void>(23, Local); }
  Method findStatic(Object Class, const char *Name, const char *Signature) {
    return invoke<Method>(113, Class, Name, Signature);
  }
  Object callStatic(Object Class, Method Which, const Value *Args) {
    return invoke<Object>(116, Class, Which, Args);
  }
  bool hasException() { return invoke<uint8_t>(228); }
  Object newDirectBuffer(const char *Address, int64_t Size) {
    return invoke<Object>(229, Address, Size);
  }
  const char *addressOf(Object Buffer) { return invoke<const char *>(230, Buffer); }
};

/// jvmtiEnv.
class ToolInterface : Interface {
public:
  static constexpr int32_t Version = 0x30010200;

  void allowStopping() {
    constexpr uint32_t CanSignalThread = 1 << 10;
    const uint32_t Capabilities[4] = {CanSignalThread};
    invoke<int32_t>(141, &Capabilities);
  }
  /// Makes Thread throw Exception, wherever it is.
  void stop(Object Thread, Object Exception) { invoke<int32_t>(6, Thread, Exception); }
};

/// JavaVM. A function that gives a pointer gives null when it fails.
class VirtualMachine : Interface {
public:
  Environment *attachAsDaemon() {
    Environment *Own = nullptr;
    return invoke<int32_t>(7, &Own, nullptr) == 0 ? Own : nullptr;
  }
  void detach() { invoke<int32_t>(5); }
  ToolInterface *tools() {
    ToolInterface *Tools = nullptr;
    return invoke<int32_t>(6, &Tools, ToolInterface::Version) == 0 ? Tools : nullptr;
  }
};

/// JNI_CreateJavaVM, which gives 0 for success.
using Create = int32_t (*)(VirtualMachine **, Environment **, StartArguments *);

} // namespace hivec::jvm::jni
