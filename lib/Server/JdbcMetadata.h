// The results of JDBC's DatabaseMetaData calls. An empty pattern or name matches everything.
#pragma once

#include "Server/Service.h"

namespace hivec {
class Catalog;
} // namespace hivec

namespace hivec::jdbc {

struct Listing {
  std::vector<Field> Columns;
  std::vector<VectorPtr> Values; ///< One for each column.
};

Listing catalogs();
Listing tableTypes();
Listing typeInfo();
Listing functions(StringRef Pattern);
Listing schemas(Catalog &Metadata, StringRef Pattern);
Listing tables(Catalog &Metadata, StringRef Schemas, StringRef Tables, ArrayRef<std::string> Types);
Listing columns(Catalog &Metadata, StringRef Schemas, StringRef Tables, StringRef Columns);
Listing primaryKeys(Catalog &Metadata, StringRef Schema, StringRef Table);
Listing crossReference(Catalog &Metadata, StringRef ParentSchema, StringRef ParentTable,
                       StringRef ForeignSchema, StringRef ForeignTable);

} // namespace hivec::jdbc
