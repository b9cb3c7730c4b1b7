// The page's files. web/bundle.ts writes their definition.
#pragma once

#include <span>
#include <string_view>

namespace hivec::workbench {

struct Asset {
  const char *Path, *MediaType;
  std::string_view Content;
};

std::span<const Asset> assets();

} // namespace hivec::workbench
