hivec_thrift(hivecMetastoreProtocol HiveMetastore.thrift Catalog)
hivec_library(USES Basic Java Vector IO Storage Metastore MODULES Service)
target_link_libraries(hivecMetastoreThrift PUBLIC hivecMetastoreProtocol)

# The client is a module, with its own copy of the code that it shares with hivec-server.
hivec_position_independent(hivecMetastoreProtocol)
hivec_module(MetastoreService OF hivecMetastore FOLDER Service LINK hivecMetastoreProtocol)
target_sources(hivecMetastoreService PRIVATE CatalogWire.cpp ConstraintWire.cpp)
