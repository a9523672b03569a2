#pragma once

#include <string_view>

/// Stand-ins for MSBuild's and the .NET SDK's own project files, which need not be installed. They hold only what bears
/// on the inputs of a compilation, in the order in which the real files set it.
namespace clrlayout::project::sdk {

/// Stands in for Microsoft.Common.props, which projects of both styles import.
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

/// Stands in for Microsoft.CSharp.targets.
inline constexpr std::string_view kCommonTargets = R"xml(<Project>
  <Import Project="$(MSBuildProjectFullPath).user" Condition="Exists('$(MSBuildProjectFullPath).user')"/>
  <PropertyGroup>
    <Language>C#</Language>
    <ConfigurationName Condition="'$(ConfigurationName)' == ''">$(Configuration)</ConfigurationName>
    <PlatformName Condition="'$(PlatformName)' == ''">$(Platform)</PlatformName>
    <ProjectName Condition="'$(ProjectName)' == ''">$(MSBuildProjectName)</ProjectName>
    <ProjectFileName Condition="'$(ProjectFileName)' == ''">$(MSBuildProjectFile)</ProjectFileName>
    <ProjectExt Condition="'$(ProjectExt)' == ''">$(MSBuildProjectExtension)</ProjectExt>
    <ProjectDir Condition="'$(ProjectDir)' == ''">$(MSBuildProjectDirectory)/</ProjectDir>
    <ProjectPath Condition="'$(ProjectPath)' == ''">$(MSBuildProjectFullPath)</ProjectPath>
    <TargetName Condition="'$(TargetName)' == ''">$(AssemblyName)</TargetName>
    <DirectoryBuildTargetsPath Condition="'$(DirectoryBuildTargetsPath)' == '' And '$(ImportDirectoryBuildTargets)' != 'false'"
      >$([MSBuild]::GetPathOfFileAbove(Directory.Build.targets, $(MSBuildProjectDirectory)))</DirectoryBuildTargetsPath>
  </PropertyGroup>
  <Import Project="$(MSBuildProjectExtensionsPath)$(MSBuildProjectFile).*.targets" Condition="'$(MSBuildProjectExtensionsPath)' != ''"/>
  <Import Project="$(DirectoryBuildTargetsPath)"/>
</Project>)xml";

/// Stands in for the rest of Sdk.props. Its items are evaluated after all properties, so a project can turn them off.
inline constexpr std::string_view kProps = R"xml(<Project>
  <PropertyGroup>
    <AssemblyName Condition="'$(AssemblyName)' == ''">$(MSBuildProjectName)</AssemblyName>
    <RootNamespace Condition="'$(RootNamespace)' == ''">$(MSBuildProjectName)</RootNamespace>
    <OutputType Condition="'$(OutputType)' == ''">Library</OutputType>
    <Configurations Condition="'$(Configurations)' == ''">Debug;Release</Configurations>
    <Configuration Condition="'$(Configuration)' == ''">Debug</Configuration>
    <Platforms Condition="'$(Platforms)' == ''">AnyCPU</Platforms>
    <Platform Condition="'$(Platform)' == ''">AnyCPU</Platform>
    <PlatformTarget Condition="'$(PlatformTarget)' == '' And ('$(Platform)' == 'x86' Or '$(Platform)' == 'x64' Or '$(Platform)' == 'ARM' Or '$(Platform)' == 'ARM64')">$(Platform)</PlatformTarget>
    <Optimize Condition="'$(Optimize)' == '' And '$(Configuration)' == 'Debug'">false</Optimize>
    <Optimize Condition="'$(Optimize)' == '' And '$(Configuration)' == 'Release'">true</Optimize>
    <DebugSymbols Condition="'$(DebugSymbols)' == '' And '$(Configuration)' == 'Debug'">true</DebugSymbols>
    <DebugType Condition="'$(DebugSymbols)' == 'false'">None</DebugType>
    <DebugType Condition="'$(DebugType)' == ''">portable</DebugType>
    <DebugSymbols Condition="'$(DebugSymbols)' == ''">false</DebugSymbols>
    <Deterministic Condition="'$(Deterministic)' == ''">true</Deterministic>
    <AllowUnsafeBlocks Condition="'$(AllowUnsafeBlocks)' == ''">false</AllowUnsafeBlocks>
    <CheckForOverflowUnderflow Condition="'$(CheckForOverflowUnderflow)' == ''">false</CheckForOverflowUnderflow>
    <Prefer32Bit Condition="'$(Prefer32Bit)' == ''">false</Prefer32Bit>
    <SignAssembly Condition="'$(SignAssembly)' == ''">false</SignAssembly>
    <TreatWarningsAsErrors Condition="'$(TreatWarningsAsErrors)' == ''">false</TreatWarningsAsErrors>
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

/// Stands in for the start of Sdk.targets.
inline constexpr std::string_view kTargets = R"xml(<Project>
  <PropertyGroup>
    <BaseOutputPath Condition="'$(BaseOutputPath)' == ''">bin/</BaseOutputPath>
    <DefaultItemExcludes>$(DefaultItemExcludes);$(BaseOutputPath)/**;$(BaseIntermediateOutputPath)/**</DefaultItemExcludes>
    <LangVersion Condition="'$(LangVersion)' == ''">$(MaxSupportedLangVersion)</LangVersion>
    <VersionPrefix Condition="'$(VersionPrefix)' == ''">1.0.0</VersionPrefix>
    <Version Condition="'$(Version)' == '' And '$(VersionSuffix)' != ''">$(VersionPrefix)-$(VersionSuffix)</Version>
    <Version Condition="'$(Version)' == ''">$(VersionPrefix)</Version>
  </PropertyGroup>
  <PropertyGroup Condition="'$(PlatformTarget)' == '' And $(RuntimeIdentifier.Contains('-'))">
    <PlatformTarget>$(RuntimeIdentifier.Substring($(RuntimeIdentifier.LastIndexOf('-'))).TrimStart('-'))</PlatformTarget>
  </PropertyGroup>
</Project>)xml";

/// Stands in for the end of Sdk.targets, which comes after Directory.Build.targets.
inline constexpr std::string_view kLastTargets = R"xml(<Project>
  <PropertyGroup>
    <IsPackable Condition="'$(IsPackable)' == ''">true</IsPackable>
    <DefineConstants Condition="'$(DisableImplicitConfigurationDefines)' != 'true'"
      >$(DefineConstants);$(Configuration.ToUpperInvariant().Replace('-', '_').Replace('.', '_').Replace(' ', '_'))</DefineConstants>
  </PropertyGroup>
  <!-- A MAUI project compiles, of the folders in Platforms, only that of the system which it is built for. -->
  <PropertyGroup Condition="'$(SingleProject)' == 'true'">
    <PlatformsProjectFolder Condition="'$(PlatformsProjectFolder)' == ''">Platforms/</PlatformsProjectFolder>
    <_OwnPlatformFolder>$(PlatformsProjectFolder)/$(TargetPlatformIdentifier)</_OwnPlatformFolder>
    <_OwnPlatformFolder Condition="'$(TargetPlatformIdentifier)' == 'android' And '$(AndroidProjectFolder)' != ''">$(AndroidProjectFolder)</_OwnPlatformFolder>
    <_OwnPlatformFolder Condition="'$(TargetPlatformIdentifier)' == 'ios' And '$(iOSProjectFolder)' != ''">$(iOSProjectFolder)</_OwnPlatformFolder>
    <_OwnPlatformFolder Condition="'$(TargetPlatformIdentifier)' == 'maccatalyst' And '$(MacCatalystProjectFolder)' != ''">$(MacCatalystProjectFolder)</_OwnPlatformFolder>
    <_OwnPlatformFolder Condition="'$(TargetPlatformIdentifier)' == 'windows' And '$(WindowsProjectFolder)' != ''">$(WindowsProjectFolder)</_OwnPlatformFolder>
  </PropertyGroup>
  <ItemGroup Condition="'$(SingleProject)' == 'true'">
    <_OtherPlatformSource Include="$(PlatformsProjectFolder)/**/*.cs"/>
    <_OtherPlatformSource Remove="$(_OwnPlatformFolder)/**/*.cs" Condition="'$(TargetPlatformIdentifier)' != ''"/>
    <Compile Remove="@(_OtherPlatformSource)"/>
  </ItemGroup>
</Project>)xml";

}  // namespace clrlayout::project::sdk
