; The Windows installer, for one user and with no administrator. windows.py defines TARGET,
; VERSION, FOLDER and INSTALLER. The player's key, settings and games are kept in another folder,
; which nothing here names. NSIS for Windows splits a path only at a backslash, and Linux's at either.

Target ${TARGET}
SetCompressor /SOLID lzma
ManifestDPIAware true
RequestExecutionLevel user

!include LogicLib.nsh
!include MUI2.nsh
!include WinMessages.nsh
!include WordFunc.nsh

!define NAME "Triad Lantern"
!define GAME "$INSTDIR\${NAME}.exe"
!define COMMAND "$INSTDIR\lantern.exe"
!define UNINSTALLER "$INSTDIR\Uninstall ${NAME}.exe"
!define SHORTCUT "$SMPROGRAMS\${NAME}.lnk"
!define LISTING "Software\Microsoft\Windows\CurrentVersion\Uninstall\triad-lantern"

Name "${NAME}"
OutFile "${INSTALLER}"
InstallDir "$LOCALAPPDATA\Programs\${NAME}"
InstallDirRegKey HKCU "${LISTING}" InstallLocation

!define MUI_ICON "${FOLDER}\triad-lantern.ico"
!define MUI_UNICON "${MUI_ICON}"
!define MUI_WELCOMEPAGE_TEXT "This puts ${NAME} ${VERSION} in your Start menu, for you alone.$\n$\n\
    If you have it already, your key, settings and games stay as they are."
!define MUI_FINISHPAGE_RUN "${GAME}"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "This removes ${NAME}. Your key, settings and games stay."
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

; Windows won't delete a running program, so going on would leave half a game.
!macro DeleteProgram path
    ${Do}
        Delete "${path}"
        ${IfNot} ${FileExists} "${path}"
            ${Break}
        ${EndIf}
        MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "Close ${NAME}, then choose Retry." \
            /SD IDCANCEL IDRETRY +2
        Abort "${NAME} is still running."
    ${Loop}
!macroend

; By name, so that nothing else in the folder is lost.
!macro DeleteGame
    !insertmacro DeleteProgram "${GAME}"
    !insertmacro DeleteProgram "${COMMAND}"
    RMDir /r "$INSTDIR\_internal"
    RMDir /r "$INSTDIR\licences"
    Delete "$INSTDIR\triad-lantern.ico"
!macroend

; Takes our folder out of the user's PATH, and appends `addition`. NSIS cuts a long string short,
; so a PATH that might not fit is left alone.
!macro EditPath addition
    System::Call 'advapi32::RegGetValueW(p -2147483647, w "Environment", w "Path", \
        i 0x1000ffff, p 0, p 0, *i 0 r1)' ; HKEY_CURRENT_USER; any type, unexpanded; its bytes
    IntOp $1 $1 / 2
    StrLen $2 ";;${addition};"
    IntOp $1 $1 + $2
    ${If} $1 < ${NSIS_MAX_STRLEN}
        ReadRegStr $0 HKCU Environment Path
        ${WordReplace} ";$0;" ";$INSTDIR;" ";" "+" $0
        StrCpy $0 $0 -1
        StrCpy $0 "$0${addition}" "" 1
        ${WordReplace} $0 ";" "" "{" $0
        WriteRegExpandStr HKCU Environment Path $0
        SendMessage ${HWND_BROADCAST} ${WM_SETTINGCHANGE} 0 "STR:Environment" /TIMEOUT=2000
    ${Else}
        MessageBox MB_OK "Your PATH is too long for this installer to change. The lantern command \
            works wherever the PATH lists $INSTDIR." /SD IDOK
    ${EndIf}
!macroend

Section
    !insertmacro DeleteGame
    SetOutPath "$INSTDIR"
    File /r "${FOLDER}\*"
    WriteUninstaller "${UNINSTALLER}"
    CreateShortcut "${SHORTCUT}" "${GAME}"
    !insertmacro EditPath ";$INSTDIR"
    WriteRegStr HKCU "${LISTING}" DisplayName "${NAME}"
    WriteRegStr HKCU "${LISTING}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${LISTING}" DisplayIcon "${GAME}"
    WriteRegStr HKCU "${LISTING}" InstallLocation "$INSTDIR"
    WriteRegStr HKCU "${LISTING}" UninstallString '"${UNINSTALLER}"'
    WriteRegDWORD HKCU "${LISTING}" NoModify 1
    WriteRegDWORD HKCU "${LISTING}" NoRepair 1
SectionEnd

Section Uninstall
    !insertmacro DeleteGame
    Delete "${SHORTCUT}"
    !insertmacro EditPath ""
    DeleteRegKey HKCU "${LISTING}"
    Delete "${UNINSTALLER}"
    RMDir "$INSTDIR"
SectionEnd
