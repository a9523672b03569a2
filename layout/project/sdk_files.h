#pragma once

#include <string_view>

/// What MSBuild's and the .NET SDK's own files do to the inputs of a compilation, as project files.
namespace clrlayout::project::sdk {

/// For Microsoft.Common.props, which projects of both styles import.
inline constexpr std::string_view kCommonProps = R"xml(<Project>
  <PropertyGroup Condition="'$(DirectoryBuildPropsPath)' == '' And '$(ImportDirectoryBuildProps)' != 'false'">
    <DirectoryBuildPropsPath>$([MSBuild]::GetPathOfFileAbove(Directory.Build.props, $(MSBuildProjectDirectory)))</DirectoryBuildPropsPath>
  </PropertyGroup>
  <Import Project="$(DirectoryBuildPropsPath)"/>
  <PropertyGroup Condition="'$(UseArtifactsOutput)' == 'true' And '$(ArtifactsPath)' == ''">
    <ArtifactsPath>$([System.IO.Path]::GetDirectoryName($(DirectoryBuildPropsPath)))/artifacts</ArtifactsPath>
  </PropertyGroup>
  <PropertyGroup Condition="'$(ArtifactsPath)' != '' And '$(UseArtifactsOutput)' != 'false'">
    <BaseIntermediateOutputPath Condition="'$(BaseIntermediateOutputPath)' == ''">$(ArtifactsPath)/obj/$(MSBuildProjectName)/</BaseIntermediateOutputPath>
    <DefaultItemExcludes>$(DefaultItemExcludes);$(ArtifactsPath)/**;obj/**</DefaultItemExcludes>
  </PropertyGroup>
  <PropertyGroup>
    <BaseIntermediateOutputPath Condition="'$(BaseIntermediateOutputPath)' == ''">obj/</BaseIntermediateOutputPath>
    <MSBuildProjectExtensionsPath Condition="'$(MSBuildProjectExtensionsPath)' == ''">$(BaseIntermediateOutputPath)</MSBuildProjectExtensionsPath>
    <MSBuildProjectExtensionsPath>$([MSBuild]::NormalizeDirectory($(MSBuildProjectExtensionsPath)))</MSBuildProjectExtensionsPath>
    <ProjectAssetsFile>$(MSBuildProjectExtensionsPath)project.assets.json</ProjectAssetsFile>
  </PropertyGroup>
  <Import Project="$(MSBuildProjectExtensionsPath)$(MSBuildProjectFile).*.props"/>
  <Import Project="$([MSBuild]::GetPathOfFileAbove(Directory.Packages.props, $(MSBuildProjectDirectory)))"/>
</Project>)xml";

/// For Microsoft.CSharp.targets.
inline constexpr std::string_view kCommonTargets = R"xml(<Project>
  <PropertyGroup>
    <Language>C#</Language>
    <DirectoryBuildTargetsPath Condition="'$(DirectoryBuildTargetsPath)' == '' And '$(ImportDirectoryBuildTargets)' != 'false'"
      >$([MSBuild]::GetPathOfFileAbove(Directory.Build.targets, $(MSBuildProjectDirectory)))</DirectoryBuildTargetsPath>
  </PropertyGroup>
  <Import Project="$(MSBuildProjectExtensionsPath)$(MSBuildProjectFile).*.targets" Condition="'$(MSBuildProjectExtensionsPath)' != ''"/>
  <Import Project="$(DirectoryBuildTargetsPath)"/>
</Project>)xml";

/// For the rest of Sdk.props. The conditions of items see the properties of the whole project.
inline constexpr std::string_view kProps = R"xml(<Project>
  <PropertyGroup>
    <AssemblyName Condition="'$(AssemblyName)' == ''">$(MSBuildProjectName)</AssemblyName>
    <RootNamespace Condition="'$(RootNamespace)' == ''">$(MSBuildProjectName)</RootNamespace>
    <OutputType Condition="'$(OutputType)' == ''">Library</OutputType>
    <DefineConstants>$(DefineConstants);TRACE</DefineConstants>
  </PropertyGroup>
  <ItemGroup Condition="'$(EnableDefaultItems)' != 'false' And '$(EnableDefaultCompileItems)' != 'false'">
    <Compile Include="**/*.cs" Exclude="$(DefaultItemExcludes);$(DefaultExcludesInProjectFolder);$(DefaultItemExcludesInProjectFolder);**/.*/**"/>
  </ItemGroup>
  <ItemGroup Condition="'$(ImplicitUsings)' == 'true' Or '$(ImplicitUsings)' == 'enable'">
    <Using Include="System;System.Collections.Generic;System.IO;System.Linq;System.Threading;System.Threading.Tasks"/>
    <Using Include="System.Net.Http" Condition="'$(TargetFrameworkIdentifier)' != '.NETFramework'"/>
    <Using Include="System.Net.Http.Json;Microsoft.AspNetCore.Builder;Microsoft.AspNetCore.Hosting;Microsoft.AspNetCore.Http;Microsoft.AspNetCore.Routing"
      Condition="'$(UsingMicrosoftNETSdkWeb)' == 'true'"/>
    <Using Include="Microsoft.Extensions.Configuration;Microsoft.Extensions.DependencyInjection;Microsoft.Extensions.Hosting;Microsoft.Extensions.Logging"
      Condition="'$(UsingMicrosoftNETSdkWeb)' == 'true' Or '$(UsingMicrosoftNETSdkWorker)' == 'true'"/>
    <Using Include="System.Drawing;System.Windows.Forms" Condition="'$(UseWindowsForms)' == 'true'"/>
    <Using Remove="System.IO;System.Net.Http" Condition="'$(UseWPF)' == 'true'"/>
  </ItemGroup>
</Project>)xml";

/// For the start of Sdk.targets.
inline constexpr std::string_view kTargets = R"xml(<Project>
  <PropertyGroup>
    <BaseOutputPath Condition="'$(BaseOutputPath)' == ''">bin/</BaseOutputPath>
    <DefaultItemExcludes>$(DefaultItemExcludes);$(BaseOutputPath)/**;$(BaseIntermediateOutputPath)/**</DefaultItemExcludes>
    <PlatformTarget Condition="'$(PlatformTarget)' == '' And '$(Platform)' != 'AnyCPU'">$(Platform)</PlatformTarget>
    <DefineConstants Condition="'$(DisableImplicitConfigurationDefines)' != 'true'"
      >$(DefineConstants);$(Configuration.ToUpperInvariant().Replace('-', '_').Replace('.', '_').Replace(' ', '_'))</DefineConstants>
  </PropertyGroup>
</Project>)xml";

}  // namespace clrlayout::project::sdk
