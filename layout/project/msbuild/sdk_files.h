#pragma once

#include <string_view>

/// Stand-ins for MSBuild's and the .NET SDK's own project files, which need not be installed. They hold only what bears
/// on the inputs and the output of a compilation, in the order in which the real files set it. sdk_properties.txt lists
/// the properties that they leave out, and must be made anew when they gain one.
///
/// They have one element that MSBuild lacks: `Defaults` is a PropertyGroup that sets only properties that are empty.
namespace clrlayout::project::sdk {

/// Stands in for Microsoft.Common.props, which projects of both styles import.
inline constexpr std::string_view kCommonProps = R"xml(<Project>
  <Defaults>
    <ImportDirectoryBuildProps>true</ImportDirectoryBuildProps>
    <DirectoryBuildPropsPath Condition="'$(ImportDirectoryBuildProps)' == 'true'">$([MSBuild]::GetPathOfFileAbove(Directory.Build.props, $(MSBuildProjectDirectory)))</DirectoryBuildPropsPath>
  </Defaults>
  <Import Project="$(CustomBeforeDirectoryBuildProps)"/>
  <Import Project="$(DirectoryBuildPropsPath)" Condition="'$(ImportDirectoryBuildProps)' == 'true'"/>
  <Import Project="$(CustomAfterDirectoryBuildProps)"/>
  <Defaults Condition="'$(UsingMicrosoftNETSdk)' == 'true' And ('$(UseArtifactsOutput)' == 'true' Or '$(ArtifactsPath)' != '')">
    <UseArtifactsOutput>true</UseArtifactsOutput>
    <ArtifactsPath Condition="'$(DirectoryBuildPropsPath)' != ''">$([System.IO.Path]::GetDirectoryName($(DirectoryBuildPropsPath)))/artifacts</ArtifactsPath>
    <IncludeProjectNameInArtifactsPaths Condition="'$(ArtifactsPath)' != ''">true</IncludeProjectNameInArtifactsPaths>
    <ArtifactsPath>$(MSBuildProjectDirectory)/artifacts</ArtifactsPath>
  </Defaults>
  <Defaults Condition="'$(UsingMicrosoftNETSdk)' == 'true' And '$(UseArtifactsOutput)' == 'true'">
    <UseArtifactsIntermediateOutput>true</UseArtifactsIntermediateOutput>
    <ArtifactsProjectName>$(MSBuildProjectName)</ArtifactsProjectName>
    <_OwnArtifacts Condition="'$(IncludeProjectNameInArtifactsPaths)' == 'true'">$(ArtifactsProjectName)/</_OwnArtifacts>
    <BaseIntermediateOutputPath Condition="'$(UseArtifactsIntermediateOutput)' == 'true'">$(ArtifactsPath)/obj/$(_OwnArtifacts)</BaseIntermediateOutputPath>
  </Defaults>
  <Defaults>
    <BaseIntermediateOutputPath>obj/</BaseIntermediateOutputPath>
    <MSBuildProjectExtensionsPath>$(BaseIntermediateOutputPath)</MSBuildProjectExtensionsPath>
    <ImportProjectExtensionProps>true</ImportProjectExtensionProps>
  </Defaults>
  <PropertyGroup>
    <BaseIntermediateOutputPath>$([MSBuild]::EnsureTrailingSlash($(BaseIntermediateOutputPath)))</BaseIntermediateOutputPath>
    <MSBuildProjectExtensionsPath>$([MSBuild]::NormalizeDirectory($(MSBuildProjectExtensionsPath)))</MSBuildProjectExtensionsPath>
    <ProjectAssetsFile>$(MSBuildProjectExtensionsPath)project.assets.json</ProjectAssetsFile>
  </PropertyGroup>
  <Import Project="$(MSBuildProjectExtensionsPath)$(MSBuildProjectFile).*.props" Condition="'$(ImportProjectExtensionProps)' == 'true'"/>
  <Import Project="$(CustomBeforeMicrosoftCommonProps)" Condition="Exists($(CustomBeforeMicrosoftCommonProps))"/>
  <Import Project="$(CustomAfterMicrosoftCommonProps)" Condition="Exists($(CustomAfterMicrosoftCommonProps))"/>
  <Defaults>
    <MicrosoftCommonPropsHasBeenImported>true</MicrosoftCommonPropsHasBeenImported>
    <Configuration>$(DefaultProjectConfiguration)</Configuration>
    <Platform>$(DefaultProjectPlatform)</Platform>
    <ImportDirectoryPackagesProps>true</ImportDirectoryPackagesProps>
    <DirectoryPackagesPropsPath>$([MSBuild]::GetPathOfFileAbove(Directory.Packages.props, $(MSBuildProjectDirectory)))</DirectoryPackagesPropsPath>
  </Defaults>
  <Import Project="$(DirectoryPackagesPropsPath)" Condition="'$(ImportDirectoryPackagesProps)' == 'true' And Exists($(DirectoryPackagesPropsPath))"/>
</Project>)xml";

/// Stands in for Microsoft.CSharp.targets.
inline constexpr std::string_view kCommonTargets = R"xml(<Project>
  <Import Project="$(CustomBeforeMicrosoftCSharpTargets)" Condition="Exists($(CustomBeforeMicrosoftCSharpTargets))"/>
  <PropertyGroup>
    <Language>C#</Language>
    <DefaultLanguageSourceExtension>.cs</DefaultLanguageSourceExtension>
  </PropertyGroup>
  <Defaults>
    <LangVersion>$(MaxSupportedLangVersion)</LangVersion>
  </Defaults>
  <Import Project="$(MSBuildProjectFullPath).user" Condition="Exists('$(MSBuildProjectFullPath).user')"/>
  <Import Project="$(CustomBeforeMicrosoftCommonTargets)" Condition="Exists($(CustomBeforeMicrosoftCommonTargets))"/>
  <Defaults Condition="'$(UsingMicrosoftNETSdk)' != 'true'">
    <TargetFrameworkIdentifier>.NETFramework</TargetFrameworkIdentifier>
    <TargetFrameworkVersion>v4.0</TargetFrameworkVersion>
    <Platform>AnyCPU</Platform>
    <Configuration>Debug</Configuration>
    <_PlatformFolder Condition="'$(Platform)' != 'AnyCPU'">$(Platform)/</_PlatformFolder>
    <BaseOutputPath>bin/</BaseOutputPath>
    <OutputPath>$(BaseOutputPath)/$(_PlatformFolder)$(Configuration)/</OutputPath>
    <IntermediateOutputPath>$(BaseIntermediateOutputPath)$(_PlatformFolder)$(Configuration)/</IntermediateOutputPath>
    <OutputType>exe</OutputType>
    <AssemblyName>$(MSBuildProjectName)</AssemblyName>
  </Defaults>
  <Defaults>
    <TargetPlatformIdentifier Condition="'$(TargetFrameworkIdentifier)' != '.NETCoreApp' Or '$(_TargetFrameworkVersionWithoutV)' &lt; '5.0'">Windows</TargetPlatformIdentifier>
    <TargetPlatformVersion Condition="'$(TargetPlatformIdentifier)' == 'Windows' And '$(TargetFrameworkIdentifier)' != '.NETCoreApp'">7.0</TargetPlatformVersion>
    <ConfigurationName>$(Configuration)</ConfigurationName>
    <PlatformName>$(Platform)</PlatformName>
    <OutDir>$([MSBuild]::EnsureTrailingSlash($(OutputPath)))</OutDir>
    <ProjectName>$(MSBuildProjectName)</ProjectName>
    <ProjectFileName>$(MSBuildProjectFile)</ProjectFileName>
    <ProjectExt>$(MSBuildProjectExtension)</ProjectExt>
    <ProjectDir>$(MSBuildProjectDirectory)/</ProjectDir>
    <ProjectPath>$(MSBuildProjectFullPath)</ProjectPath>
    <TargetName>$(AssemblyName)</TargetName>
    <TargetExt Condition="'$(OutputType)' == 'library'">.dll</TargetExt>
    <TargetExt>.exe</TargetExt>
    <TargetFileName>$(TargetName)$(TargetExt)</TargetFileName>
    <TargetDir>$([MSBuild]::NormalizeDirectory($(OutDir)))</TargetDir>
    <TargetPath>$(TargetDir)$(TargetFileName)</TargetPath>
    <SolutionDir>*Undefined*</SolutionDir>
    <SolutionName>*Undefined*</SolutionName>
    <SolutionPath>*Undefined*</SolutionPath>
    <SolutionFileName>*Undefined*</SolutionFileName>
    <SolutionExt>*Undefined*</SolutionExt>
  </Defaults>
  <Import Project="$(CustomAfterMicrosoftCommonTargets)" Condition="Exists($(CustomAfterMicrosoftCommonTargets))"/>
  <Defaults>
    <ImportProjectExtensionTargets>true</ImportProjectExtensionTargets>
    <ImportDirectoryBuildTargets>true</ImportDirectoryBuildTargets>
    <DirectoryBuildTargetsPath>$([MSBuild]::GetPathOfFileAbove(Directory.Build.targets, $(MSBuildProjectDirectory)))</DirectoryBuildTargetsPath>
  </Defaults>
  <Import Project="$(MSBuildProjectExtensionsPath)$(MSBuildProjectFile).*.targets" Condition="'$(ImportProjectExtensionTargets)' == 'true'"/>
  <Import Project="$(CustomBeforeDirectoryBuildTargets)"/>
  <Import Project="$(DirectoryBuildTargetsPath)" Condition="'$(ImportDirectoryBuildTargets)' == 'true'"/>
  <Import Project="$(CustomAfterDirectoryBuildTargets)"/>
  <Import Project="$(CustomAfterMicrosoftCSharpTargets)" Condition="Exists($(CustomAfterMicrosoftCSharpTargets))"/>
</Project>)xml";

/// Stands in for the rest of Sdk.props. Its items are evaluated after all properties, so a project can turn them off.
inline constexpr std::string_view kProps = R"xml(<Project>
  <Defaults>
    <Configurations>Debug;Release</Configurations>
    <Platforms>AnyCPU</Platforms>
    <Configuration>Debug</Configuration>
    <Platform>AnyCPU</Platform>
    <OutputType>Library</OutputType>
    <AssemblyName>$(MSBuildProjectName)</AssemblyName>
    <RootNamespace>$(MSBuildProjectName.Replace(' ', '_'))</RootNamespace>
    <PlatformTarget Condition="'$(Platform)' == 'x86' Or '$(Platform)' == 'x64' Or '$(Platform)' == 'ARM' Or '$(Platform)' == 'ARM64'">$(Platform)</PlatformTarget>
    <Optimize Condition="'$(Configuration)' == 'Debug'">false</Optimize>
    <Optimize Condition="'$(Configuration)' == 'Release'">true</Optimize>
    <DebugSymbols Condition="'$(Configuration)' == 'Debug'">true</DebugSymbols>
  </Defaults>
  <PropertyGroup>
    <DebugType Condition="'$(DebugSymbols)' == 'false'">None</DebugType>
    <DefineConstants Condition="'$(DefineConstants)' != ''">$(DefineConstants);</DefineConstants>
    <DefineConstants>$(DefineConstants)TRACE</DefineConstants>
  </PropertyGroup>
  <Defaults>
    <DebugType>portable</DebugType>
    <DebugSymbols>false</DebugSymbols>
  </Defaults>
  <ItemGroup Condition="'$(EnableDefaultItems)' == 'true' And '$(EnableDefaultCompileItems)' == 'true'">
    <Compile Include="**/*.cs" Exclude="$(DefaultItemExcludes);$(DefaultExcludesInProjectFolder);$(DefaultItemExcludesInProjectFolder);**/.*/**"/>
  </ItemGroup>
  <ItemGroup Condition="'$(ImplicitUsings)' == 'true' Or '$(ImplicitUsings)' == 'enable'">
    <Using Include="System;System.Collections.Generic;System.IO;System.Linq;System.Threading;System.Threading.Tasks"/>
    <Using Include="System.Net.Http" Condition="'$(TargetFrameworkIdentifier)' != '.NETFramework'"/>
    <Using Include="System.Net.Http.Json;Microsoft.AspNetCore.Builder;Microsoft.AspNetCore.Hosting;Microsoft.AspNetCore.Http;Microsoft.AspNetCore.Routing"
      Condition="'$(UsingMicrosoftNETSdkWeb)' == 'true'"/>
    <Using Include="Microsoft.Extensions.Configuration;Microsoft.Extensions.DependencyInjection;Microsoft.Extensions.Logging"
      Condition="'$(UsingMicrosoftNETSdkWeb)' == 'true' Or '$(UsingMicrosoftNETSdkWorker)' == 'true' Or '$(UsingMicrosoftNETSdkBlazorWebAssembly)' == 'true'"/>
    <Using Include="Microsoft.Extensions.Hosting" Condition="'$(UsingMicrosoftNETSdkWeb)' == 'true' Or '$(UsingMicrosoftNETSdkWorker)' == 'true'"/>
    <Using Include="System.Drawing;System.Windows.Forms" Condition="'$(UseWindowsForms)' == 'true'"/>
    <Using Remove="System.IO;System.Net.Http" Condition="'$(UseWPF)' == 'true'"/>
  </ItemGroup>
  <Import Project="$(AfterMicrosoftNetSdkProps)"/>
</Project>)xml";

/// Stands in for what the SDKs for the web, for Razor and for workers add to Sdk.props.
inline constexpr std::string_view kWebProps = R"xml(<Project>
  <PropertyGroup Condition="'$(UsingMicrosoftNETSdkWeb)' == 'true' Or '$(UsingMicrosoftNETSdkBlazorWebAssembly)' == 'true'">
    <OutputType>Exe</OutputType>
    <UsingMicrosoftNETSdkRazor>true</UsingMicrosoftNETSdkRazor>
  </PropertyGroup>
  <PropertyGroup>
    <OutputType Condition="'$(UsingMicrosoftNETSdkWorker)' == 'true'">Exe</OutputType>
    <AppendRuntimeIdentifierToOutputPath Condition="'$(UsingMicrosoftNETSdkBlazorWebAssembly)' == 'true' Or '$(UsingMicrosoftNETSdkWebAssembly)' == 'true'">false</AppendRuntimeIdentifierToOutputPath>
    <DefaultItemExcludes Condition="'$(UsingMicrosoftNETSdkRazor)' == 'true'">$(DefaultItemExcludes);**/node_modules/**;**/jspm_packages/**;**/bower_components/**</DefaultItemExcludes>
  </PropertyGroup>
  <ItemGroup Condition="'$(UsingMicrosoftNETSdkRazor)' == 'true' And '$(EnableDefaultItems)' == 'true' And '$(EnableDefaultContentItems)' != 'false'">
    <Compile Remove="wwwroot/**"/>
  </ItemGroup>
</Project>)xml";

/// These two stand in for the start of Sdk.targets, before and after the framework is known.
inline constexpr std::string_view kFirstTargets = R"xml(<Project>
  <Import Project="$(BeforeMicrosoftNETSdkTargets)"/>
  <Defaults>
    <IsCrossTargetingBuild Condition="'$(TargetFrameworks)' != '' And '$(TargetFramework)' == ''">true</IsCrossTargetingBuild>
  </Defaults>
  <Import Project="$(BeforeTargetFrameworkInferenceTargets)" Condition="'$(IsCrossTargetingBuild)' != 'true'"/>
</Project>)xml";

inline constexpr std::string_view kTargets = R"xml(<Project>
  <Import Project="$(AfterTargetFrameworkInferenceTargets)"/>
  <Defaults>
    <_IsExecutable Condition="'$(OutputType)' == 'Exe' Or '$(OutputType)' == 'WinExe'">true</_IsExecutable>
    <HasRuntimeOutput>$(_IsExecutable)</HasRuntimeOutput>
    <VersionPrefix Condition="'$(Version)' == ''">1.0.0</VersionPrefix>
    <Version Condition="'$(VersionSuffix)' != ''">$(VersionPrefix)-$(VersionSuffix)</Version>
    <Version>$(VersionPrefix)</Version>
    <PlatformName>$(Platform)</PlatformName>
    <AppendTargetFrameworkToOutputPath>true</AppendTargetFrameworkToOutputPath>
    <AppendRuntimeIdentifierToOutputPath>true</AppendRuntimeIdentifierToOutputPath>
    <AppendPlatformToOutputPath Condition="'$(PlatformName)' == 'AnyCPU'">false</AppendPlatformToOutputPath>
    <AppendPlatformToOutputPath>true</AppendPlatformToOutputPath>
    <_PlatformFolder Condition="'$(AppendPlatformToOutputPath)' == 'true'">$(PlatformName)/</_PlatformFolder>
    <TargetExt Condition="'$(TargetFrameworkIdentifier)' != '.NETFramework'">.dll</TargetExt>
  </Defaults>
  <Choose>
    <When Condition="'$(UseArtifactsOutput)' == 'true'">
      <Defaults>
        <_PivotOfFramework Condition="'$(TargetFrameworks)' != ''">_$(TargetFramework)</_PivotOfFramework>
        <_PivotOfIdentifier Condition="'$(RuntimeIdentifier)' != ''">_$(RuntimeIdentifier)</_PivotOfIdentifier>
        <ArtifactsPivots>$(Configuration.ToLower())$(_PivotOfFramework.ToLower())$(_PivotOfIdentifier.ToLower())</ArtifactsPivots>
        <ArtifactsBinOutputName>bin</ArtifactsBinOutputName>
        <BaseOutputPath>$(ArtifactsPath)/$(ArtifactsBinOutputName)/$(_OwnArtifacts)</BaseOutputPath>
        <OutputPath>$(BaseOutputPath)$(ArtifactsPivots)/</OutputPath>
        <IntermediateOutputPath Condition="'$(UseArtifactsIntermediateOutput)' == 'true'">$(BaseIntermediateOutputPath)$(ArtifactsPivots)/</IntermediateOutputPath>
        <IntermediateOutputPath>$(BaseIntermediateOutputPath)$(_PlatformFolder)$(Configuration)/</IntermediateOutputPath>
      </Defaults>
      <PropertyGroup>
        <DefaultItemExcludes>$(DefaultItemExcludes);$(ArtifactsPath)/**;bin/**;obj/**</DefaultItemExcludes>
      </PropertyGroup>
    </When>
    <Otherwise>
      <Defaults>
        <BaseOutputPath>bin/</BaseOutputPath>
        <OutputPath>$([MSBuild]::EnsureTrailingSlash($(BaseOutputPath)))$(_PlatformFolder)$(Configuration)/</OutputPath>
        <IntermediateOutputPath>$([MSBuild]::EnsureTrailingSlash($(BaseIntermediateOutputPath)))$(_PlatformFolder)$(Configuration)/</IntermediateOutputPath>
        <_FrameworkFolder Condition="'$(AppendTargetFrameworkToOutputPath)' == 'true' And '$(TargetFramework)' != ''">$(TargetFramework.ToLower())/</_FrameworkFolder>
        <_IdentifierFolder Condition="'$(AppendRuntimeIdentifierToOutputPath)' == 'true' And '$(RuntimeIdentifier)' != ''">$(RuntimeIdentifier)/</_IdentifierFolder>
      </Defaults>
      <PropertyGroup>
        <DefaultItemExcludes>$(DefaultItemExcludes);$(OutputPath)/**;$(IntermediateOutputPath)/**</DefaultItemExcludes>
        <OutputPath>$([MSBuild]::EnsureTrailingSlash($(OutputPath)))$(_FrameworkFolder)$(_IdentifierFolder)</OutputPath>
        <IntermediateOutputPath>$([MSBuild]::EnsureTrailingSlash($(IntermediateOutputPath)))$(_FrameworkFolder)$(_IdentifierFolder)</IntermediateOutputPath>
      </PropertyGroup>
    </Otherwise>
  </Choose>
  <Defaults Condition="'$(RuntimeIdentifier)' != ''">
    <PlatformTarget Condition="$(RuntimeIdentifier.EndsWith('-x86'))">x86</PlatformTarget>
    <PlatformTarget Condition="$(RuntimeIdentifier.EndsWith('-x64'))">x64</PlatformTarget>
    <PlatformTarget Condition="$(RuntimeIdentifier.EndsWith('-arm'))">arm</PlatformTarget>
    <PlatformTarget Condition="$(RuntimeIdentifier.EndsWith('-arm64'))">arm64</PlatformTarget>
    <PlatformTarget>AnyCPU</PlatformTarget>
  </Defaults>
  <Defaults Condition="'$(TargetFrameworkIdentifier)' == '.NETCoreApp' And '$(HasRuntimeOutput)' == 'true'">
    <SelfContained Condition="'$(RuntimeIdentifier)' != '' And '$(_TargetFrameworkVersionWithoutV)' &lt; '8.0'">true</SelfContained>
    <SelfContained>false</SelfContained>
    <UseAppHost Condition="$(RuntimeIdentifier.StartsWith('ios')) Or $(RuntimeIdentifier.StartsWith('android')) Or $(RuntimeIdentifier.StartsWith('browser'))">false</UseAppHost>
    <UseAppHost>true</UseAppHost>
  </Defaults>
</Project>)xml";

/// Stands in for the end of Sdk.targets, which comes after Directory.Build.targets.
inline constexpr std::string_view kLastTargets = R"xml(<Project>
  <Defaults>
    <EnableDefaultItems>true</EnableDefaultItems>
    <EnableDefaultCompileItems>true</EnableDefaultCompileItems>
    <IsPackable>true</IsPackable>
  </Defaults>
  <PropertyGroup>
    <DefaultItemExcludes>$(DefaultItemExcludes);$(BaseOutputPath)/**;$(BaseIntermediateOutputPath)/**</DefaultItemExcludes>
    <DefaultItemExcludes Condition="'$(PublishDir)' != '' And '$([MSBuild]::NormalizeDirectory($(PublishDir)))' != '$(MSBuildProjectDirectory)/'">$(DefaultItemExcludes);$(PublishDir)/**</DefaultItemExcludes>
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
  <Import Project="$(AfterMicrosoftNETSdkTargets)"/>
</Project>)xml";

/// These three stand in for Godot.NET.Sdk 4, before and after the .NET SDK's Sdk.props, and after its Sdk.targets.
inline constexpr std::string_view kGodotFirstProps = R"xml(<Project>
  <Defaults>
    <UsingGodotNETSdk>true</UsingGodotNETSdk>
    <Configurations>Debug;ExportDebug;ExportRelease</Configurations>
    <Configuration>Debug</Configuration>
    <GodotProjectDir>$(MSBuildProjectDirectory)/</GodotProjectDir>
    <BaseOutputPath>$(GodotProjectDir).godot/mono/temp/bin/</BaseOutputPath>
    <OutputPath>$(BaseOutputPath)$(Configuration)/</OutputPath>
    <BaseIntermediateOutputPath>$(GodotProjectDir).godot/mono/temp/obj/</BaseIntermediateOutputPath>
    <IntermediateOutputPath>$(BaseIntermediateOutputPath)$(Configuration)/</IntermediateOutputPath>
    <AppendTargetFrameworkToOutputPath>false</AppendTargetFrameworkToOutputPath>
  </Defaults>
</Project>)xml";

inline constexpr std::string_view kGodotProps = R"xml(<Project>
  <Defaults>
    <Optimize Condition="'$(Configuration)' == 'ExportDebug'">false</Optimize>
    <Optimize Condition="'$(Configuration)' == 'ExportRelease'">true</Optimize>
    <GodotFloat64>false</GodotFloat64>
    <GodotTargetPlatform Condition="$(RuntimeIdentifier.StartsWith('ios'))">ios</GodotTargetPlatform>
    <GodotTargetPlatform Condition="$(RuntimeIdentifier.StartsWith('android'))">android</GodotTargetPlatform>
    <GodotTargetPlatform Condition="$(RuntimeIdentifier.StartsWith('browser'))">web</GodotTargetPlatform>
    <GodotTargetPlatform Condition="$([MSBuild]::IsOSPlatform(Windows))">windows</GodotTargetPlatform>
    <GodotTargetPlatform Condition="$([MSBuild]::IsOSPlatform(OSX))">macos</GodotTargetPlatform>
    <GodotTargetPlatform>linuxbsd</GodotTargetPlatform>
    <GodotPlatformConstants Condition="'$(GodotTargetPlatform)' == 'windows'">GODOT_WINDOWS;GODOT_PC</GodotPlatformConstants>
    <GodotPlatformConstants Condition="'$(GodotTargetPlatform)' == 'linuxbsd'">GODOT_LINUXBSD;GODOT_PC</GodotPlatformConstants>
    <GodotPlatformConstants Condition="'$(GodotTargetPlatform)' == 'macos'">GODOT_OSX;GODOT_MACOS;GODOT_PC</GodotPlatformConstants>
    <GodotPlatformConstants Condition="'$(GodotTargetPlatform)' == 'android'">GODOT_ANDROID;GODOT_MOBILE</GodotPlatformConstants>
    <GodotPlatformConstants Condition="'$(GodotTargetPlatform)' == 'ios'">GODOT_IPHONE;GODOT_IOS;GODOT_MOBILE</GodotPlatformConstants>
    <GodotPlatformConstants Condition="'$(GodotTargetPlatform)' == 'web'">GODOT_JAVASCRIPT;GODOT_HTML5;GODOT_WASM;GODOT_WEB</GodotPlatformConstants>
  </Defaults>
  <PropertyGroup>
    <DefineConstants>GODOT;$(GodotPlatformConstants);$(GodotVersionConstants);$(DefineConstants)</DefineConstants>
    <DefineConstants Condition="'$(Configuration)' == 'ExportDebug'">$(DefineConstants);DEBUG</DefineConstants>
    <DefineConstants Condition="'$(Configuration)' == 'Debug'">$(DefineConstants);TOOLS</DefineConstants>
  </PropertyGroup>
</Project>)xml";

inline constexpr std::string_view kGodotTargets = R"xml(<Project>
  <PropertyGroup>
    <DefineConstants Condition="'$(GodotFloat64)' == 'true'">GODOT_REAL_T_IS_DOUBLE;$(DefineConstants)</DefineConstants>
  </PropertyGroup>
  <ItemGroup Condition="'$(DisableImplicitGodotGeneratorReferences)' != 'true'">
    <PackageReference Include="Godot.SourceGenerators" Version="$(PackageVersion_GodotSharp)"/>
  </ItemGroup>
  <ItemGroup Condition="'$(DisableImplicitGodotSharpReferences)' != 'true'">
    <PackageReference Include="GodotSharp" Version="$(PackageVersion_GodotSharp)"/>
    <PackageReference Include="GodotSharpEditor" Version="$(PackageVersion_GodotSharp)" Condition="'$(Configuration)' == 'Debug'"/>
  </ItemGroup>
</Project>)xml";

}  // namespace clrlayout::project::sdk
