// C libraries that are opened at their first use. Loading libraries is most of hivec's start-up
// time, and few runs need OpenSSL or libedit.
#pragma once

namespace hivec {

/// Library is a file name such as "libedit.so.0". Fails if it, or Name in it, is missing.
void *findLazySymbol(const char *Library, const char *Name);

} // namespace hivec

/// Stands for Name, a function or a variable that Library's header declares.
#define HIVEC_LAZY(Library, Name)                                                                  \
  (*[] {                                                                                           \
    static auto *Address = reinterpret_cast<decltype(&Name)>(findLazySymbol(Library, #Name));      \
    return Address;                                                                                \
  }())
