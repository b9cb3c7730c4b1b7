// The results of JDBC's DatabaseMetaData calls. An empty pattern or name matches everything.
#pragma once

#include "Server/Service.h"

namespace hivec::jdbc {

struct Listing {
  std::vector<Field> Columns;
  std::vector<VectorPtr> Values; ///< One for each column.
};

Listing catalogs();
Listing tableTypes();
Listing typeInfo();
Listing functions(StringRef Pattern);
Listing schemas(Transaction &Txn, StringRef Pattern);
Listing tables(Transaction &Txn, StringRef Schemas, StringRef Tables, ArrayRef<std::string> Types);
Listing columns(Transaction &Txn, StringRef Schemas, StringRef Tables, StringRef Columns);
Listing primaryKeys(Transaction &Txn, StringRef Schema, StringRef Table);
Listing crossReference(Transaction &Txn, StringRef ParentSchema, StringRef ParentTable,
                       StringRef ForeignSchema, StringRef ForeignTable);

} // namespace hivec::jdbc
