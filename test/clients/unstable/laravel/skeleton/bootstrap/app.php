<?php

return Illuminate\Foundation\Application::configure(basePath: dirname(__DIR__))
    ->withRouting(api: __DIR__ . '/../routes/api.php', commands: __DIR__ . '/../routes/console.php')
    ->withMiddleware()
    ->withExceptions()
    ->create()
    ->dontMergeFrameworkConfiguration();
