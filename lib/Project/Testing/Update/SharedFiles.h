// Which test files read a file, so that --update rewrites none on which another test depends.
#pragma once

#include "Project/Testing/TestSpec.h"

#include <mutex>
#include <set>

namespace hivec {

class Repository;

constexpr StringRef TestFileEndings[] = {".test.yaml", ".test.yml"};

/// The real paths of the files and folders that a test takes as they are: `raw` and `files`.
std::vector<std::string> rawPathsOf(const TestSpec &Test);

/// Reads nothing until it is asked. Several threads may use it.
class SharedFiles {
public:
  SharedFiles(const Repository &Repo, std::vector<std::string> OfRun)
      : Repo(Repo), OfRun(std::move(OfRun)) {}

  /// A test file other than TestPath that reads Path. Those of the run and of the repository count,
  /// and those in the folders of the two files.
  std::optional<std::string> findOtherReader(StringRef Path, StringRef TestPath);

private:
  struct Reader {
    std::string Name;
    std::vector<std::string> Paths; ///< Real ones, of files and folders.
    std::string UnreadableText;     ///< The file's, if it has a mistake that may hide a path.
  };

  void addReader(const std::string &TestPath);
  void addReadersUnder(const std::string &Folder);

  const Repository &Repo;
  std::vector<std::string> OfRun;
  std::map<std::string, Reader> Readers; ///< By real path.
  std::set<std::string> Searched;
  std::mutex Mutex;
};

} // namespace hivec
