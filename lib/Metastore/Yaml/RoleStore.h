// authorization.yaml: the roles and the global grants. Other grants are in their objects.
#pragma once

#include "Metastore/Model.h"

namespace hivec {

class DocumentStore;

class RoleStore {
public:
  RoleStore(DocumentStore &Documents, StringRef MetastoreDirectory);

  AccessPolicy read() const;
  void write(const AccessPolicy &Policy);

private:
  DocumentStore &Documents;
  const std::string Path;
};

} // namespace hivec
