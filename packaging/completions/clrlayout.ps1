# Dot-source this from $PROFILE. The words come from the program's own help, so they always fit its version.
Register-ArgumentCompleter -Native -CommandName clrlayout -ScriptBlock {
    param([string]$word, [System.Management.Automation.Language.CommandAst]$line, [int]$cursor)
    [string[]]$before = $line.CommandElements | Where-Object { $_.Extent.EndOffset -lt $cursor } | ForEach-Object { "$_" }
    [string[]]$choices = if ($before.Count -eq 1) {
        clrlayout --help | ForEach-Object { if ($_ -cmatch '^  ([a-z]+)  ') { $Matches[1] } }
    } elseif ($before[-1] -in '--runtime', '--target') {
        'all'
        (clrlayout targets --format json | Out-String | ConvertFrom-Json).platforms.($before[-1].TrimStart('-'))
    } else {
        clrlayout $before[1] --help 2>$null | ForEach-Object {
            if ($_ -match '^  (-\S+) +(\S*)') {
                if ($word.StartsWith('-')) { $Matches[1] -split ',' }
                elseif ($Matches[1] -eq $before[-1] -and $Matches[2].Contains('|')) { $Matches[2] -split '\|' }
            }
        }
    }
    $choices | Where-Object { $_ -like "$word*" } | Select-Object -Unique
}
