#include "Basic/Groups.h"

#include "Basic/Settings.h"

#include <llvm/ADT/StringExtras.h>

#include <grp.h>
#include <pwd.h>

namespace hivec {

std::vector<std::string> groupsOf(const Settings &Conf, const std::string &User) {
  for (StringRef Rule :
       llvm::split(Conf.get(setting::HadoopUserGroupStaticMappingOverrides), ';')) {
    auto [Name, Listed] = Rule.split('=');
    if (Name.trim() != User)
      continue;
    SmallVector<StringRef> Names;
    llvm::SplitString(Listed, Names, ", ");
    return {Names.begin(), Names.end()};
  }
  std::vector<char> Buffer(1 << 16);
  passwd Account{}, *FoundAccount = nullptr;
  if (getpwnam_r(User.c_str(), &Account, Buffer.data(), Buffer.size(), &FoundAccount) != 0 ||
      !FoundAccount)
    return {};
  std::vector<gid_t> Ids(1024);
  int Count = int(Ids.size());
  getgrouplist(User.c_str(), Account.pw_gid, Ids.data(), &Count);
  std::vector<std::string> Names;
  for (gid_t Id : ArrayRef(Ids).take_front(Count)) {
    group Entry{}, *Found = nullptr;
    if (getgrgid_r(Id, &Entry, Buffer.data(), Buffer.size(), &Found) == 0 && Found)
      Names.emplace_back(Entry.gr_name);
  }
  return Names;
}

} // namespace hivec
