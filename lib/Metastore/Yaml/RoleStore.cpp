#include "Metastore/Yaml/RoleStore.h"

#include "Basic/Error.h"
#include "IO/Path.h"
#include "Metastore/Yaml/CatalogFormat.h"
#include "Metastore/Yaml/DocumentStore.h"

namespace hivec {

static constexpr StringRef PolicyFile = "authorization.yaml";

RoleStore::RoleStore(DocumentStore &Documents, StringRef MetastoreDirectory)
    : Documents(Documents), Path(path::join(MetastoreDirectory, PolicyFile)) {}

AccessPolicy RoleStore::read() const {
  if (DocumentPtr File = Documents.read(Path))
    return CatalogFormat::parseAccessPolicy(File->Text, Path);
  return {{{"admin", "admin"}, {"public", "public"}}};
}

void RoleStore::write(const AccessPolicy &Policy) {
  bool WasMissing = !Documents.read(Path);
  Documents.prepareChange({PolicyFile.str()}, Path);
  if (WasMissing && Documents.read(Path))
    fail(ErrorMsg::LOCK_CANNOT_BE_ACQUIRED,
         "another session changed the roles while this statement ran; run it again");
  Documents.write(Path, {CatalogFormat::print(Policy)});
}

} // namespace hivec
