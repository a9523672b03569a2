// The directives may follow a comment.
#:sdk Microsoft.NET.Sdk.Web
#:package Humanizer.Core@2.14.1
#:project lib
#:property TargetFramework = net8.0
#:property DefineConstants=$(DefineConstants);WEB_$(UsingMicrosoftNETSdkWeb)
return;
struct Holder { Part A; }
