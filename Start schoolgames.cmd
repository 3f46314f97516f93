@echo off
rem On Windows, double-click this file. It starts schoolgames and opens the browser.
setlocal
title schoolgames - keep this window open during lessons

if not exist "%~dp0scripts\bootstrap.py" goto not_unpacked

set "launcher=py -3"
call %launcher% --version >nul 2>nul
if errorlevel 1 set "launcher=python"
call %launcher% --version >nul 2>nul
if errorlevel 1 goto no_python

%launcher% "%~dp0scripts\bootstrap.py" launch %*
if errorlevel 1 goto failed
exit /b 0

:not_unpacked
echo This file needs the folder that it came in. Right-click the ZIP file, choose Extract All,
echo and double-click this file in the new folder.
goto failed

:no_python
echo schoolgames needs Python. Install it from https://www.python.org/downloads/
echo and then double-click this file again.

:failed
pause
exit /b 1
