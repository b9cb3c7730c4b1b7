// A repository in a temporary folder, and a workspace over it.
#pragma once

#include "Assist/Workspace/Workspace.h"
#include "IO/LocalFileSystem.h"
#include "Project/Repository.h"
#include "Warehouse/Home.h"

#include <gtest/gtest.h>

namespace hivec::assist {

class WorkspaceFixture : public testing::Test {
protected:
  ~WorkspaceFixture() override { localDisk().remove(Folder); }

  std::string pathOf(StringRef Name) const { return Folder + "/" + Name.str(); }
  void write(StringRef Name, StringRef Text) const { localDisk().writeFile(pathOf(Name), Text); }

  Configuration configure() const {
    Configuration Result;
    Result.Options.TheHome = Home::throwaway();
    Result.Options.Mode = RunMode::Check;
    Result.Repo = std::make_shared<Repository>(Project{.Root = Folder}, std::vector{Folder});
    return Result;
  }

  void finishChecks() {
    while (Files.jobs().work())
      ;
  }

  const std::string Folder = localDisk().createUniqueDirectory(testing::TempDir(), "workspace");
  Workspace Files{[this] { return configure(); }};
};

} // namespace hivec::assist
