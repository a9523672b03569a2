#pragma once

#include "tests/support/input_test.h"

namespace clrlayout::test {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::UnorderedElementsAre;

/// Spells a project in the old style, whose default configuration is Release. `groups` precede its items.
inline std::string oldProject(const std::string& items, const std::string& properties = "",
                              const std::string& groups = "") {
  return R"xml(<?xml version="1.0" encoding="utf-8"?>
<Project ToolsVersion="15.0" xmlns="http://schemas.microsoft.com/developer/msbuild/2003">
  <Import Project="$(MSBuildExtensionsPath)\$(MSBuildToolsVersion)\Microsoft.Common.props"/>
  <PropertyGroup>
    <Configuration Condition=" '$(Configuration)' == '' ">Release</Configuration>
    <Platform Condition=" '$(Platform)' == '' ">AnyCPU</Platform>
    <TargetFrameworkVersion>v4.7.2</TargetFrameworkVersion>)xml" +
         properties + R"xml(
  </PropertyGroup>
  <PropertyGroup Condition=" '$(Configuration)|$(Platform)' == 'Release|AnyCPU' ">
    <DefineConstants>$(DefineConstants);OPTIMIZED</DefineConstants>
  </PropertyGroup>)xml" +
         groups + R"xml(<ItemGroup><Reference Include="System.Core"/>)xml" + items + R"xml(</ItemGroup>
  <Import Project="$(MSBuildToolsPath)\Microsoft.CSharp.targets"/>
</Project>)xml";
}

/// Spells a group of properties that adds a symbol.
inline std::string define(const std::string& symbol, const std::string& condition = "true") {
  return "<PropertyGroup Condition=\"" + condition + "\"><DefineConstants>$(DefineConstants);" + symbol +
         "</DefineConstants></PropertyGroup>";
}

inline std::string referenceTo(const std::string& path, const std::string& metadata = "") {
  return "<ProjectReference Include=\"" + path + "\" " + metadata + "/>";
}

/// Lists the reported types in order, without the one that `watch` always declares.
inline Names typeNames(const Snapshot& snapshot) {
  Names names;
  for (const TypeEntry& entry : snapshot.types()) {
    if (entry.name != "Any") names.push_back(entry.name);
  }
  return names;
}

/// Lists the managed size of every layout, type by type.
inline std::vector<Bytes> allSizes(const Snapshot& snapshot) {
  std::vector<Bytes> sizes;
  for (const TypeEntry& entry : snapshot.types()) {
    for (const TypeLayout* layout : entry.layouts) sizes.push_back(managedSizeOf(*layout));
  }
  return sizes;
}

/// Lists the messages about what could not be evaluated, and about source generators.
inline Names notices(const Snapshot& snapshot) {
  Names messages;
  for (const Diagnostic& each : snapshot.diagnostics()) {
    if (each.code == Code::ProjectNotEvaluated || each.code == Code::GeneratedFields) messages.push_back(each.message);
  }
  return messages;
}

/// What a project compiles shows in the names of the types that are reported.
class ProjectTest : public InputTest {
 protected:
  /// Writes files that each declare a struct named after the file.
  void declare(const Names& paths) {
    for (const std::string& path : paths) write(path, "public struct " + std::string(stemOf(path)) + " { int A; }");
  }

  /// Writes a file in which each of the symbols, if it is defined, declares a struct of its name.
  void watch(const Names& symbols, const std::string& path = "symbols.cs") {
    std::string text = "struct Any {}\n";
    for (const std::string& symbol : symbols) text += replacedAll("#if @\nstruct @ {}\n#endif\n", "@", symbol);
    write(path, text);
  }

  Names names(Names paths = {}) { return typeNames(show({.paths = std::move(paths)})); }

  std::vector<Bytes> sizes(const std::string& path, Names targets = {"win-x86", "win-x64"}) {
    return allSizes(show({.paths = {path}, .targets = std::move(targets)}));
  }

  Names codes(const std::string& path, Names targets = {}) {
    return idsOf(show({.paths = {path}, .targets = std::move(targets)}).diagnostics());
  }

  /// Lists the platforms that `show` chooses by itself, as in "win-x86 net8.0".
  Names defaultPlatforms(Request request) {
    request.defaultTargets = Request::DefaultTargets::HostAndWinX86;
    Names all;
    for (const Platform platform : show(std::move(request)).platforms()) {
      all.push_back(std::string(nameOf(platform.target)).append(" ").append(nameOf(platform.runtime)));
    }
    return all;
  }
};

template <typename Case>
class ProjectTable : public ProjectTest, public testing::WithParamInterface<Case> {};

}  // namespace clrlayout::test
