// The LLVM names that hivec uses unqualified, and the glue that lets fmt print them.
#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/ADT/SmallVector.h>
#include <llvm/ADT/StringRef.h>
#include <llvm/Support/Casting.h>

#include <fmt/format.h>

namespace llvm {
class raw_ostream;
} // namespace llvm

namespace hivec {
using llvm::ArrayRef;
using llvm::cast;
using llvm::dyn_cast;
using llvm::dyn_cast_or_null;
using llvm::function_ref;
using llvm::isa;
using llvm::isa_and_nonnull;
using llvm::MutableArrayRef;
using llvm::raw_ostream;
using llvm::SmallVector;
using llvm::SmallVectorImpl;
using llvm::StringRef;

using Int128 = __int128;
using UInt128 = unsigned __int128;
} // namespace hivec

template <> struct fmt::formatter<llvm::StringRef> : fmt::formatter<std::string_view> {
  auto format(llvm::StringRef Text, fmt::format_context &Context) const {
    return fmt::formatter<std::string_view>::format(Text, Context);
  }
};
