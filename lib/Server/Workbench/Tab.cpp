#include "Server/Workbench/Tab.h"

namespace hivec::workbench {

Tab::Tab(Service &Server, StringRef User) : User(User), Remote(Server, User) { renewImage(); }

std::shared_ptr<const SessionImage> Tab::image() const {
  std::lock_guard Lock(Mutex);
  return Image;
}

void Tab::renewImage() {
  auto Taken = std::make_shared<SessionImage>(Remote);
  std::lock_guard Lock(Mutex);
  Image = std::move(Taken);
}

size_t Tab::keep(Pane ShownIn, SharedResult Result) {
  std::lock_guard Lock(Mutex);
  Results[NextId] = {ShownIn, std::move(Result)};
  return NextId++;
}

void Tab::clear(Pane Which) {
  std::lock_guard Lock(Mutex);
  std::erase_if(Results, [&](const auto &Entry) { return Entry.second.first == Which; });
}

SharedResult Tab::result(size_t Id) const {
  std::lock_guard Lock(Mutex);
  auto Found = Results.find(Id);
  if (Found == Results.end())
    fail(ErrorMsg::GENERIC_ERROR, "the server no longer has this result; run its statement again");
  return Found->second.second;
}

void Tab::setLineage(std::shared_ptr<const lineage::RepositoryLineage> Traced) {
  std::lock_guard Lock(Mutex);
  Lineage = std::move(Traced);
}

std::shared_ptr<const lineage::RepositoryLineage> Tab::lineage() const {
  std::lock_guard Lock(Mutex);
  if (!Lineage)
    fail(ErrorMsg::GENERIC_ERROR, "this session has traced no lineage yet");
  return Lineage;
}

} // namespace hivec::workbench
