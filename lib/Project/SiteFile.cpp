#include "Project/SiteFile.h"

#include "Basic/Error.h"
#include "Basic/SettingSources.h"
#include "Basic/Source.h"
#include "IO/LocalFileSystem.h"

#include <pugixml.hpp>

namespace hivec {

void readHiveSite(StringRef Path, SettingSources &Given) {
  forEachSiteProperty(Path, [&](StringRef Name, StringRef Value, StringRef Place) {
    Given.addFromSiteFile(Name, Value, Place.str());
  });
}

void forEachSiteProperty(StringRef Path, function_ref<void(StringRef, StringRef, StringRef)> Take) {
  SourceFile File(Path.str(), localDisk().readFile(Path));
  pugi::xml_document Document;
  pugi::xml_parse_result Parsed = Document.load_buffer(File.text().data(), File.text().size());
  if (!Parsed)
    fail(ErrorMsg::INVALID_SETTING, "{}:{}: {}", Path, File.position(Parsed.offset).Line,
         Parsed.description());
  if (!Document.child("configuration"))
    fail(ErrorMsg::INVALID_SETTING, "{}: expected a <configuration> element", Path);
  for (pugi::xml_node Property : Document.child("configuration").children("property")) {
    // As in Hadoop, an empty value sets nothing. Hive's template of this file has many.
    StringRef Value = StringRef(Property.child_value("value")).trim();
    if (!Value.empty())
      Take(StringRef(Property.child_value("name")).trim(), Value,
           fmt::format("{}:{}", Path, File.position(Property.offset_debug()).Line));
  }
}

} // namespace hivec
