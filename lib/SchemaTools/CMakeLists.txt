hivec_library(USES Basic Java IO Storage Metastore Metastore/Sql Metastore/Thrift Warehouse Sema)
