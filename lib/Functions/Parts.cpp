#include "Functions/Parts.h"

namespace hivec {

const Type *detail::structOfTexts(size_t Count) {
  std::vector<Field> Fields;
  while (Fields.size() < Count)
    Fields.push_back({fmt::format("c{}", Fields.size()), Type::string()});
  return Type::structOf(Fields);
}

} // namespace hivec
