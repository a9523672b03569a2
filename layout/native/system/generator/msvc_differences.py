"""Where mingw-w64 13 departs from Microsoft's headers.

These lists come from running system_probe on the Windows SDK 10.0.26100 too, which is NuGet's
Microsoft.Windows.SDK.CPP, for all three targets. Of about 2,750 types that both have, 22 differ in size or
alignment. Of about 21,000 integer macros, some 40 differ in value.
"""


def keys(types: str = "", structs: str = "", macros: str = "") -> frozenset[str]:
    tags = [f"{prefix}struct {name}" for name in structs.split() for prefix in ("", "tag ")]
    return frozenset([*types.split(), *tags, *(f"#{name}" for name in macros.split())])


# Portable headers declare these themselves where `_MSC_VER` is defined.
NOT_IN_MSVC = keys(
    types="""ACTION ENTRY VISIT clockid_t mode_t off64_t pid_t ssize_t useconds_t strcasecmp strncasecmp strtok_r
        mkstemp mempcpy sincos sincosf sincosl fopen64 fgetpos64 fsetpos64 tdelete tfind tsearch twalk""",
    structs="entry itimerspec stat64 timezone",
    macros="""CLOCK_MONOTONIC CLOCK_PROCESS_CPUTIME_ID CLOCK_REALTIME CLOCK_REALTIME_COARSE CLOCK_THREAD_CPUTIME_ID
        F_OK O_ACCMODE PATH_MAX P_tmpdir R_OK SSIZE_MAX STDERR_FILENO STDIN_FILENO STDOUT_FILENO S_IFBLK S_IFIFO S_IRGRP
        S_IROTH S_IRUSR S_IRWXG S_IRWXO S_IRWXU S_ISBLK S_ISCHR S_ISDIR S_ISFIFO S_ISREG S_IWGRP S_IWOTH S_IWUSR S_IXGRP
        S_IXOTH S_IXUSR TIMER_ABSTIME W_OK X_OK _DLL _MT _MODE_T_ _OFF64_T_DEFINED _PID_T_ _POSIX_CPUTIME
        _POSIX_MONOTONIC_CLOCK _POSIX_THREAD_CPUTIME _POSIX_TIMERS _SSIZE_T_DEFINED _TIMEZONE_DEFINED _INT128_DEFINED
        pclose popen pthread_sigmask strcasecmp strncasecmp""",
)

# Microsoft has these in <windows.h>, and not in the headers of the C runtime.
NOT_IN_MSVC_RUNTIME = keys(
    structs="timeval",
    macros="""DUMMYSTRUCTNAME DUMMYUNIONNAME UNALIGNED _ARM64_ _TIMEVAL_DEFINED _W64 _WIN32_WINNT _X86_ timerclear
        timercmp timerisset""",
)

# mingw-w64 has these in place of the compiler's <intrin.h>. Microsoft's headers leave that to the user.
OWN_INTRINSICS = keys(macros="_ReadWriteBarrier _ReadBarrier _WriteBarrier _setjmp") | {
    f"include {name}" for name in ["mm_malloc.h", "x86intrin.h", "emmintrin.h"]
}

# Only <stdio.h> has the FILE of the Universal C Runtime. <wchar.h> has an older one.
ONLY_RIGHT_IN_STDIO = frozenset(["struct _iobuf"])

# These are declared, but a layout that rests on one is not known.
OTHERWISE_IN_MSVC = keys(
    types="NTFS_EXTENDED_VOLUME_DATA POINTER_64_INT",
    structs="""_ACTIVATION_CONTEXT_COMPATIBILITY_INFORMATION _COMPATIBILITY_CONTEXT_ELEMENT _CRYPT_RETRIEVE_AUX_INFO
        _DRIVE_LAYOUT_INFORMATION_MBR _FULL_PTR_XLAT_TABLES _NTFS_STATISTICS _POWER_SESSION_RIT_STATE _PROPSHEETPAGEA
        _PROPSHEETPAGEW _RDR_CALLOUT_STATE _SCRUB_DATA_INPUT _SERVERSILO_BASIC_INFORMATION _STORAGE_MINIPORT_DESCRIPTOR
        _SUPPORTED_OS_INFO _TOKEN_ACCESS_INFORMATION _TOKEN_AUDIT_POLICY _xml_error tagEMREXTCREATEPEN
        tagI_RpcProxyCallbackInterface""",
    macros="""AF_MAX CERT_CHAIN_DISABLE_WEAK_FLAGS CERT_FIRST_RESERVED_PROP_ID CLSCTX_VALID_MASK
        CM_SERVICE_VALID_PROMOTION_MASK CONTEXT_ARM64_ALL CRYPTNET_PRE_FETCH_SCAN_AFTER_TRIGGER_DELAY_SECONDS_DEFAULT
        CTMF_VALID_FLAGS DIAGNOSTIC_REASON_INVALID_FLAGS EAI_NODATA FP_INFINITE FP_NAN FP_NORMAL FP_SUBNORMAL FP_ZERO
        INET_E_ERROR_LAST JOB_OBJECT_CPU_RATE_CONTROL_VALID_FLAGS JOB_OBJECT_MSG_MAXIMUM
        JOB_OBJECT_NOTIFICATION_LIMIT_VALID_FLAGS JOB_OBJECT_UILIMIT_ALL JOB_OBJECT_UI_VALID_FLAGS
        JOB_OBJECT_VALID_COMPLETION_FILTER PF_MAX POLICY_AUDIT_SUBCATEGORY_COUNT PRINTER_CHANGE_ALL
        PROCESSOR_PERF_BOOST_MODE_MAX REG_LEGAL_OPTION RPC_CALL_ATTRIBUTES_VERSION RPC_CALL_STATUS_CANCELLED
        RPC_CALL_STATUS_DISCONNECTED RPC_C_OPT_MAX_OPTIONS SERVICE_TYPE_ALL SET_REPAIR_VALID_MASK
        URLACTION_ACTIVEX_CURR_MAX URLACTION_SCRIPT_CURR_MAX URLACTION_SHELL_CURR_MAX XACT_E_LAST _IOB_ENTRIES
        _SECURECRT_FILL_BUFFER_PATTERN""",
)
