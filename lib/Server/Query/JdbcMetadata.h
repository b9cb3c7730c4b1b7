// The results of JDBC's DatabaseMetaData calls. An empty pattern or name matches everything.
#pragma once

#include "Server/Query/SeenCatalog.h"

namespace hivec::jdbc {

struct Listing {
  std::vector<Field> Columns;
  std::vector<VectorPtr> Values; ///< One for each column.
};

Listing catalogs();
Listing tableTypes();
Listing typeInfo();
Listing functions(SeenCatalog &Seen, StringRef Schemas, StringRef Pattern);
Listing schemas(SeenCatalog &Seen, StringRef Pattern);
Listing tables(SeenCatalog &Seen, StringRef Schemas, StringRef Tables, ArrayRef<std::string> Types);
Listing columns(SeenCatalog &Seen, StringRef Schemas, StringRef Tables, StringRef Columns);
Listing primaryKeys(SeenCatalog &Seen, StringRef Schema, StringRef Table);
Listing crossReference(SeenCatalog &Seen, StringRef ParentSchema, StringRef ParentTable,
                       StringRef ForeignSchema, StringRef ForeignTable);

} // namespace hivec::jdbc
