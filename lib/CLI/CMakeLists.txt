find_library(EDIT_LIBRARY edit REQUIRED)

hivec_library(USES Basic Java Parse Vector IO Storage Metastore Warehouse Exec Emit Driver Spark Jobs Project Assist LSP LINK ${EDIT_LIBRARY})

# libedit is opened by its versioned name, when a prompt starts.
file(REAL_PATH ${EDIT_LIBRARY} edit_file)
string(REGEX MATCH "libedit\\.so\\.[0-9]+" edit_name ${edit_file})
set_source_files_properties(Prompt.cpp PROPERTIES COMPILE_DEFINITIONS HIVEC_EDIT_LIBRARY="${edit_name}")
