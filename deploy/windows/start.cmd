@echo off
rem Double-click this file. It starts schoolgames and opens the browser.
title schoolgames - keep this window open during lessons
if not exist "%~dp0{program}\python.exe" goto not_unpacked

rem One block is read at once, so a newer version may be unzipped over this file meanwhile.
(
    "%~dp0{program}\python.exe" -m schoolgames serve --host 0.0.0.0 --open %*
    if not errorlevel 1 exit /b 0
    pause
    exit /b 1
)

:not_unpacked
chcp 65001 >nul
echo Right-click the ZIP file, choose Extract All, and double-click this file in the new folder.
echo.
echo Klik rechts op het ZIP-bestand, kies Alles uitpakken en dubbelklik in de nieuwe map op dit bestand.
echo.
echo Klikněte pravým tlačítkem na soubor ZIP, zvolte Extrahovat vše a poklepejte na tento soubor v nové složce.
echo.
pause
exit /b 1
